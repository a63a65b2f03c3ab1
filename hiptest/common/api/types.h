// HIP's types, the same in C on every platform and version. Version differences belong here.
#ifndef HIPTEST_COMMON_API_TYPES_H_
#define HIPTEST_COMMON_API_TYPES_H_

#include <hip/hip_runtime_api.h>
#include <hip/hip_version.h>
#include <hip/hiprtc.h>

#ifdef __HIP_PLATFORM_NVIDIA__
#ifndef __CUDACC__
// make_hipExtent and its kin. CUDA's own header warns unless it knows that it is included on
// purpose.
#define __CUDA_INCLUDE_COMPILER_INTERNAL_HEADERS__
#include <driver_functions.h>
#undef __CUDA_INCLUDE_COMPILER_INTERNAL_HEADERS__
#endif

// HIP on CUDA names these by their tags, which is enough only in C++.
typedef struct hipMemcpy3DParms hipMemcpy3DParms;
typedef enum hipResourceType hipResourceType;
#else
typedef enum hipLimit_t hipLimit_t;
#endif

#include "hiptest/common/api/memory_types.h"

// Members and values that were renamed or added.
#if defined(__HIP_PLATFORM_AMD__) && HIP_VERSION < 50500000
#define HT_POINTER_TYPE memoryType
#else
#define HT_POINTER_TYPE type
#endif
#if defined(__HIP_PLATFORM_NVIDIA__) && !(HIP_VERSION_MAJOR == 6 && HIP_VERSION_MINOR >= 4)
#define HT_REQUESTED_HANDLE_TYPE requestedHandleTypes
#else
#define HT_REQUESTED_HANDLE_TYPE requestedHandleType
#endif
#if HIP_VERSION < 50500000
// For scenarios that then skip, because the runtime lacks the functions that take it.
typedef struct {
  hipMemPoolProps poolProps;
  size_t bytesize;
  void *dptr;
} hipMemAllocNodeParams;
#endif
#if HIP_VERSION < 60400000
// The same, for batches of waits and writes.
enum {
  hipStreamMemOpWaitValue32 = 1,
  hipStreamMemOpWriteValue32 = 2,
  hipStreamMemOpWaitValue64 = 4,
  hipStreamMemOpWriteValue64 = 5,
};
typedef union {
  int operation;
  struct {
    int operation;
    hipDeviceptr_t address;
    union {
      uint32_t value;
      uint64_t value64;
    };
    unsigned flags;
  } waitValue, writeValue;
  uint64_t pad[6];
} hipStreamBatchMemOpParams;
#endif
#ifndef hipStreamAttributePriority
// The same, for a stream's attributes.
typedef enum {
  hipStreamAttributeSynchronizationPolicy = 3,
  hipStreamAttributePriority = 8,
} hipStreamAttrID;
typedef enum {
  hipSyncPolicyAuto = 1,
  hipSyncPolicySpin,
  hipSyncPolicyYield,
  hipSyncPolicyBlockingSync,
} hipSynchronizationPolicy;
typedef union {
  char pad[64];
  int priority;
  hipSynchronizationPolicy syncPolicy;
} hipStreamAttrValue;
#endif
#if HIP_VERSION_MAJOR >= 7
typedef unsigned ht_api_version;
#else
typedef int ht_api_version;
#endif
// What a look-up of a function says that it found.
#if HIP_VERSION >= 60200000
typedef hipDriverProcAddressQueryResult ht_address_finding;
#else
typedef int ht_address_finding;
#endif
#ifdef hipEnableDefault
typedef hipDriverEntryPointQueryResult ht_entry_finding;
#else
typedef int ht_entry_finding;
#endif
#if HIP_VERSION < 50300000
#define HT_HAS_VIRTUAL_MEMORY(device) false
#else
#define HT_HAS_VIRTUAL_MEMORY(device) \
  has(device, hipDeviceAttributeVirtualMemoryManagementSupported)
#endif

// Before HIP 6, HIP on CUDA hands the driver-style calls' arguments to CUDA unconverted.
#if defined(__HIP_PLATFORM_NVIDIA__) && HIP_VERSION_MAJOR < 6
typedef CUarray ht_driver_array;
#define HT_MEMORY_TYPE(hip_name, cuda_name) CU_MEMORYTYPE_##cuda_name
#else
typedef hipArray_t ht_driver_array;
#define HT_MEMORY_TYPE(hip_name, cuda_name) hipMemoryType##hip_name
#endif

// atomicMin and atomicMax for long long, and their safe and unsafe forms.
#define HT_HAS_LATER_MIN_AND_MAX (HIP_VERSION >= 50700000)

// hiprtc's linker. Where the headers lack it, the library may still have it.
#if defined(__HIP_PLATFORM_AMD__) && HIP_VERSION >= 50300000
typedef hiprtcLinkState ht_link_state;
typedef hiprtcJIT_option ht_link_option;
typedef hiprtcJITInputType ht_link_input;
#define HT_LINK_INPUT_BITCODE HIPRTC_JIT_INPUT_LLVM_BITCODE
#else
typedef struct ht_link *ht_link_state;
typedef int ht_link_option;
typedef int ht_link_input;
#define HT_LINK_INPUT_BITCODE 100
#endif

#endif  // HIPTEST_COMMON_API_TYPES_H_
