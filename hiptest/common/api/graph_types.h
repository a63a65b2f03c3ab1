// The types of graph.def that older headers lack, for scenarios that then skip because the runtime
// lacks the functions that take them. Each is renamed, so that it clashes with no header that has
// it.
#ifndef HIPTEST_COMMON_API_GRAPH_TYPES_H_
#define HIPTEST_COMMON_API_GRAPH_TYPES_H_

#include "hiptest/common/api/types.h"

// No version of HIP on CUDA names these two.
#if (defined(__HIP_PLATFORM_NVIDIA__) && !defined(hipGraphNodeTypeMemAlloc)) || \
    HIP_VERSION < 50500000
#define hipGraphNodeTypeMemAlloc ((hipGraphNodeType)10)
#define hipGraphNodeTypeMemFree ((hipGraphNodeType)11)
#endif

#if HIP_VERSION < 50300000
#define hipUserObject_t ht_user_object
#define hipGraphMemAttributeType int
typedef struct ht_user_object *ht_user_object;
#define hipUserObjectNoDestructorSync 1
#define hipGraphUserObjectMove 1
#define hipGraphMemAttrUsedMemCurrent 0
#define hipGraphMemAttrUsedMemHigh 1
#define hipGraphMemAttrReservedMemCurrent 2
#define hipGraphMemAttrReservedMemHigh 3
#endif

#if defined(__HIP_PLATFORM_AMD__) && HIP_VERSION < 50700000
#define hipGraphDebugDotFlagsVerbose 1
#define hipGraphInstantiateFlagUpload 2
#define hipGraphInstantiateFlagDeviceLaunch 4
#define hipGraphInstantiateFlagUseNodePriority 8
#endif

#if HIP_VERSION < 60200000
#define hipExternalSemaphoreSignalNodeParams ht_semaphore_node
#define hipExternalSemaphoreWaitNodeParams ht_semaphore_node
typedef struct {
  void *extSemArray;
  const void *paramsArray;
  unsigned numExtSems;
} ht_semaphore_node;

#define hipGraphEdgeData ht_edge_data
typedef struct ht_edge_data ht_edge_data;

#undef hipGraphInstantiateParams
#undef hipGraphInstantiateSuccess
#undef hipGraphInstantiateError
#define hipGraphInstantiateParams ht_instantiation
#define hipGraphInstantiateSuccess 0
#define hipGraphInstantiateError 1
typedef struct {
  hipGraphNode_t errNode_out;
  unsigned long long flags;
  int result_out;
  hipStream_t uploadStream;
} ht_instantiation;

#define hipGraphNodeParams ht_any_node
typedef struct {
  hipGraphNodeType type;
  int reserved0[3];
  union {
    long long reserved1[29];
    hipKernelNodeParams kernel;
    struct {
      int reserved[4];
      hipMemcpy3DParms copyParams;
    } memcpy;
    hipMemsetParams memset;
    hipHostNodeParams host;
    struct {
      hipGraph_t graph;
    } graph;
    struct {
      hipEvent_t event;
    } eventWait, eventRecord;
    hipMemAllocNodeParams alloc;
    struct {
      void *dptr;
    } free;
  };
  long long reserved2;
} ht_any_node;
#endif

#if HIP_VERSION < 60400000
#define hipBatchMemOpNodeParams ht_batch_node
typedef struct {
  hipCtx_t ctx;
  unsigned count;
  hipStreamBatchMemOpParams *paramArray;
  unsigned flags;
} ht_batch_node;
#endif

#endif  // HIPTEST_COMMON_API_GRAPH_TYPES_H_
