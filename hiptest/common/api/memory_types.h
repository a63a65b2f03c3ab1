// Stand-ins for the memory types of later headers. A scenario that uses one compiles, and then
// skips, because the runtime lacks the functions that take it.
#ifndef HIPTEST_COMMON_API_MEMORY_TYPES_H_
#define HIPTEST_COMMON_API_MEMORY_TYPES_H_

#include <hip/hip_runtime_api.h>
#include <hip/hip_version.h>

// hipMemLocationTypeHost.
#define HT_LOCATION_HOST ((hipMemLocationType)2)

// CUDA wants attributes for every copy of a batch, and HIP's header says that AMD supports none.
#ifdef __HIP_PLATFORM_NVIDIA__
#define HT_BATCH_ATTRIBUTE_COUNT 1
#else
#define HT_BATCH_ATTRIBUTE_COUNT 0
#endif

#if HIP_VERSION_MAJOR < 6
typedef struct {
  unsigned numLevels;
} hipExternalMemoryMipmappedArrayDesc;
#endif

// HIP on CUDA has macros where AMD has enumerators.
#if defined(__HIP_PLATFORM_NVIDIA__) ? !defined(hipMemRangeHandleTypeDmaBufFd) \
                                     : HIP_VERSION_MAJOR < 7
typedef enum { hipMemRangeHandleTypeDmaBufFd = 1 } hipMemRangeHandleType;
#endif

#if defined(__HIP_PLATFORM_NVIDIA__) ? !defined(hipMemcpyOperandTypeArray) : HIP_VERSION < 70100000
typedef enum {
  hipMemcpySrcAccessOrderStream = 1,
  hipMemcpySrcAccessOrderDuringApiCall,
  hipMemcpySrcAccessOrderAny,
} hipMemcpySrcAccessOrder;

typedef struct {
  hipMemcpySrcAccessOrder srcAccessOrder;
  hipMemLocation srcLocHint, dstLocHint;
  unsigned flags;
} hipMemcpyAttributes;

typedef enum { hipMemcpyOperandTypePointer = 1, hipMemcpyOperandTypeArray } hipMemcpy3DOperandType;

typedef struct {
  size_t x, y, z;
} hipOffset3D;

typedef struct {
  hipMemcpy3DOperandType type;
  union {
    struct {
      void *ptr;
      size_t rowLength, layerHeight;
      hipMemLocation locHint;
    } ptr;
    struct {
      hipArray_t array;
      hipOffset3D offset;
    } array;
  } op;
} hipMemcpy3DOperand;

typedef struct {
  hipMemcpy3DOperand src, dst;
  hipExtent extent;
  hipMemcpySrcAccessOrder srcAccessOrder;
  unsigned flags;
} hipMemcpy3DBatchOp;

typedef struct {
  hipArray_t srcArray;
  hipPos srcPos;
  hipPitchedPtr srcPtr;
  int srcDevice;
  hipArray_t dstArray;
  hipPos dstPos;
  hipPitchedPtr dstPtr;
  int dstDevice;
  hipExtent extent;
} hipMemcpy3DPeerParms;
#endif

#endif  // HIPTEST_COMMON_API_MEMORY_TYPES_H_
