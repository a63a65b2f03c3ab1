// The HIP API header, and all that differs between its versions.
#ifndef HIPTEST_REFERENCE_CORE_VERSIONS_H_
#define HIPTEST_REFERENCE_CORE_VERSIONS_H_

#include <hip/hip_runtime_api.h>
#include <stdbool.h>

#if HIP_VERSION < 50700000
#error "The reference runtime needs the headers of HIP 5.7 or newer."
#endif

// The rules that AMD's page "HIP API 7.0 changes" lists, where they differ from the reference's
// own.
enum {
  FREEING_POOL_MEMORY_WAITS = HIP_VERSION_MAJOR < 7,
  CAPTURE_RESTRICTS_POOLS_AND_ADVICE = HIP_VERSION_MAJOR >= 7,
};

#define HAS_EXT_GET_LAST_ERROR (HIP_VERSION_MAJOR >= 6)
#define HAS_EXTERNAL_MIPMAPS (HIP_VERSION_MAJOR >= 6)
#define HAS_LATER_ARRAY_COPIES (HIP_VERSION >= 60200000)
#define HAS_RANGE_HANDLES (HIP_VERSION_MAJOR >= 7)
#define HAS_PLANE_FILLS (HIP_VERSION >= 70100000)
#define HAS_COPY_BATCHES (HIP_VERSION >= 70100000)
#define HAS_3D_PEER_COPIES (HIP_VERSION >= 70100000)
#define HAS_ADVICE_BY_LOCATION (HIP_VERSION >= 70100000)
#define HAS_PROC_ADDRESS (HIP_VERSION >= 60200000)
#define HAS_VALID_DEVICES (HIP_VERSION >= 60200000)
#define HAS_DRIVER_ENTRY_POINT (HIP_VERSION >= 70100000)
#define HAS_CUDA_PROPERTIES (HIP_VERSION_MAJOR >= 6)
#define HAS_TEXTURE_STATUSES (HIP_VERSION_MAJOR >= 7)
#define HAS_LATER_TEXREF_GETTERS (HIP_VERSION >= 60100000)
#define HAS_LINEAR_TEXTURE_WIDTH (HIP_VERSION >= 60400000)
#define HAS_LATER_GRAPH_FUNCTIONS (HIP_VERSION >= 60400000)
#define HAS_FUNCTIONS_BY_SYMBOL (HIP_VERSION >= 60200000)
#define HAS_LINKER (HIP_VERSION >= 60400000)
#define HAS_LAUNCH_CONFIGS (HIP_VERSION_MAJOR >= 7)
#define HAS_FAT_BINARIES_AND_COUNTS (HIP_VERSION >= 70100000)
#define HAS_LIBRARIES (HIP_VERSION >= 70200000)
#define HAS_AVAILABLE_SHARED_MEMORY (HIP_VERSION >= 70200000)
#define HAS_VALUE_BATCHES (HIP_VERSION >= 60400000)
#define HAS_EVENT_RECORD_FLAGS (HIP_VERSION >= 60400000)
#define HAS_STREAM_IDS_AND_ATTRIBUTES (HIP_VERSION >= 70100000)
#define HAS_STREAM_COPY_ATTRIBUTES (HIP_VERSION >= 70200000)

static inline bool is_external_wait(unsigned flags) {
#ifdef hipEventWaitExternal
  return flags == hipEventWaitExternal;
#else
  (void)flags;
  return false;
#endif
}

static inline bool is_legacy_stream_handle(hipStream_t handle) {
#ifdef hipStreamLegacy
  if (handle == hipStreamLegacy) return true;
#endif
  return handle == NULL;
}

#if HIP_VERSION_MAJOR >= 7
typedef const void *upload_source;
typedef unsigned api_version;
#else
typedef void *upload_source;
typedef int api_version;
#endif

// HIP 5.7 declares the result of a semaphore node's getter as const.
#if HIP_VERSION_MAJOR >= 6
#define SEMAPHORE_RESULT
#else
#define SEMAPHORE_RESULT const
#endif

// What hipPointerGetAttributes says of memory that the runtime does not know.
static inline hipError_t describe_pageable_memory(hipPointerAttribute_t *attributes) {
  *attributes = (hipPointerAttribute_t){.device = hipInvalidDeviceId};
#if HIP_VERSION_MAJOR >= 6
  attributes->type = hipMemoryTypeUnregistered;
  return hipSuccess;
#else
  return hipErrorInvalidValue;
#endif
}

#endif  // HIPTEST_REFERENCE_CORE_VERSIONS_H_
