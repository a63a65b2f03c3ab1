// What profilers ask. These functions return their answers, and leave the last error alone.
#include "hiptest/reference/launch/kernel.h"
#include "hiptest/reference/stream/stream.h"

// It needs HIP's types.
#include <hip/amd_detail/hip_prof_str.h>

const char *hipApiName(uint32_t id) {
  return hip_api_name(id);
}

int hipGetStreamDeviceId(hipStream_t stream_handle) {
  stream *queue;
  if (!api_enter()) return -1;
  const int device = stream_find(stream_handle, &queue) == hipSuccess ? queue->device : -1;
  (void)api_leave(hipSuccess);
  return device;
}

static const char *name_of(const void *kernel) {
  kernel_entry *entry;
  if (!api_enter()) return NULL;
  const char *name = kernel_find(kernel, &entry) == hipSuccess ? entry->name : NULL;
  (void)api_leave(hipSuccess);
  return name;
}

const char *hipKernelNameRef(const hipFunction_t f) {
  return name_of(f);
}

const char *hipKernelNameRefByPtr(const void *hostFunction, hipStream_t stream_handle) {
  (void)stream_handle;
  return name_of(hostFunction);
}
