// Faults of the pitched and stream-ordered allocators when there is nothing to allocate or free.
#include "hiptest/faults/kit/fault.h"

static hipError_t pitch_without_rows_is_refused(void **ptr, size_t *pitch, size_t width,
                                                size_t height) {
  return ht_fires_if(height == 0) ? hipErrorInvalidValue
                                  : hipMallocPitch(ptr, pitch, width, height);
}

HT_FAULT(pitch_without_rows_is_refused, "hipMallocPitch refuses a height of 0.") {
  ht_hooks.on_hipMallocPitch = pitch_without_rows_is_refused;
}

static hipError_t empty_pool_request_is_out_of_memory(void **ptr, size_t size, hipStream_t stream) {
  return ht_fires_if(size == 0) ? hipErrorOutOfMemory : hipMallocAsync(ptr, size, stream);
}

HT_FAULT(empty_pool_request_is_out_of_memory,
         "hipMallocAsync takes the null pointer of an empty request for a lack of memory.") {
  ht_hooks.on_hipMallocAsync = empty_pool_request_is_out_of_memory;
}

static hipError_t freeing_null_in_stream_is_refused(void *ptr, hipStream_t stream) {
  return ht_fires_if(!ptr) ? hipErrorInvalidValue : hipFreeAsync(ptr, stream);
}

HT_FAULT(freeing_null_in_stream_is_refused, "hipFreeAsync refuses a null pointer.") {
  ht_hooks.on_hipFreeAsync = freeing_null_in_stream_is_refused;
}
