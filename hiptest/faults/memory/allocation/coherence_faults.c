// Lost writes to memory that host and device share.
#include <string.h>

#include "hiptest/faults/kit/fault.h"

// A stale copy of the start of some shared memory, which the next kernel launch writes back.
static struct {
  char *memory;
  size_t size;
  char bytes[64];
  bool is_taken;
} shadow;

static void forget_shadow(void) {
  shadow.memory = NULL;
  shadow.is_taken = false;
}

static hipError_t watch(hipError_t status, void *memory, size_t size) {
  if (status != hipSuccess) return status;
  shadow.memory = memory;
  shadow.size = size < sizeof shadow.bytes ? size : sizeof shadow.bytes;
  shadow.is_taken = false;
  return status;
}

static hipError_t take_shadow(hipError_t status) {
  shadow.is_taken = shadow.memory && status == hipSuccess;
  if (shadow.is_taken) memcpy(shadow.bytes, shadow.memory, shadow.size);
  return status;
}

static hipError_t launch_with_shadow(const void *kernel, dim3 grid, dim3 block, void **arguments,
                                     size_t shared, hipStream_t stream) {
  if (shadow.is_taken && ht_fires_if(memcmp(shadow.memory, shadow.bytes, shadow.size) != 0))
    memcpy(shadow.memory, shadow.bytes, shadow.size);
  shadow.is_taken = false;
  return hipLaunchKernel(kernel, grid, block, arguments, shared, stream);
}

static hipError_t register_watched(void *ptr, size_t size, unsigned flags) {
  return watch(hipHostRegister(ptr, size, flags), ptr, size);
}

static hipError_t unregister_watched(void *ptr) {
  forget_shadow();
  return hipHostUnregister(ptr);
}

static hipError_t copy_after_shadow(void *dst, const void *src, size_t size, hipMemcpyKind kind) {
  (void)take_shadow(hipSuccess);
  return hipMemcpy(dst, src, size, kind);
}

HT_FAULT(launch_undoes_copy_to_alias,
         "A launch overwrites what was copied into registered memory with its old contents.") {
  ht_hooks.on_hipHostRegister = register_watched;
  ht_hooks.on_hipHostUnregister = unregister_watched;
  ht_hooks.on_hipMemcpy = copy_after_shadow;
  ht_hooks.on_hipLaunchKernel = launch_with_shadow;
  ht_armed_fault.before = forget_shadow;
}

static hipError_t allocate_watched(void **ptr, size_t size, unsigned flags) {
  const hipError_t status = hipMallocManaged(ptr, size, flags);
  return watch(status, status == hipSuccess ? *ptr : NULL, size);
}

static hipError_t free_watched(void *ptr) {
  if (ptr == shadow.memory) forget_shadow();
  return hipFree(ptr);
}

static hipError_t shadow_after_device(void) {
  return take_shadow(hipDeviceSynchronize());
}

static hipError_t shadow_after_stream(hipStream_t stream) {
  return take_shadow(hipStreamSynchronize(stream));
}

HT_FAULT(launch_undoes_managed_store,
         "What the host stores in managed memory between launches is lost.") {
  ht_hooks.on_hipMallocManaged = allocate_watched;
  ht_hooks.on_hipFree = free_watched;
  ht_hooks.on_hipDeviceSynchronize = shadow_after_device;
  ht_hooks.on_hipStreamSynchronize = shadow_after_stream;
  ht_hooks.on_hipLaunchKernel = launch_with_shadow;
  ht_armed_fault.before = forget_shadow;
}
