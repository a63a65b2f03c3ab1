// The types of the launch and module functions. Older headers lack some, and get stand-ins for
// scenarios that then skip, because the runtime lacks the functions that take them.
#ifndef HIPTEST_COMMON_API_LAUNCH_TYPES_H_
#define HIPTEST_COMMON_API_LAUNCH_TYPES_H_

#include "hiptest/common/api/types.h"

#if HIP_VERSION < 50500000
#define hipOccupancyDisableCachingOverride 1
typedef struct {
  hipFunction_t function;
  unsigned gridDimX, gridDimY, gridDimZ, blockDimX, blockDimY, blockDimZ, sharedMemBytes;
  hipStream_t hStream;
  void **kernelParams;
} hipFunctionLaunchParams;
#endif

#if defined(__HIP_PLATFORM_NVIDIA__) && !defined(hipJitOptionOptimizationLevel)
#define hipJitOptionOptimizationLevel CU_JIT_OPTIMIZATION_LEVEL
#endif

#if HIP_VERSION < 60400000
typedef struct ht_module_link *hipLinkState_t;
typedef int hipJitInputType;
#define hipJitInputFatBinary 2
#define hipJitInputSpirv 103
#endif

#if HIP_VERSION < 70000000
#define hipLaunchAttributeCooperative 2
#define hipDrvLaunchAttributeCooperative 2
typedef struct {
  int id;
  struct {
    int cooperative;
  } val, value;
} hipLaunchAttribute, hipDrvLaunchAttribute;
typedef struct {
  dim3 gridDim, blockDim;
  size_t dynamicSmemBytes;
  hipStream_t stream;
  hipLaunchAttribute *attrs;
  unsigned numAttrs;
} hipLaunchConfig_t;
typedef struct {
  unsigned gridDimX, gridDimY, gridDimZ, blockDimX, blockDimY, blockDimZ, sharedMemBytes;
  hipStream_t hStream;
  hipDrvLaunchAttribute *attrs;
  unsigned numAttrs;
} HIP_LAUNCH_CONFIG;
#endif

#if HIP_VERSION < 70100000
typedef struct ht_library *hipLibrary_t;
typedef struct ht_library_kernel *hipKernel_t;
typedef int hipLibraryOption;
#endif

#endif  // HIPTEST_COMMON_API_LAUNCH_TYPES_H_
