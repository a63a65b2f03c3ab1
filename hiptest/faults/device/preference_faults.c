// Faults of a device's limits, flags and hints, and of contexts.
#include "hiptest/faults/kit/fault.h"

static hipError_t set_stack_only(hipLimit_t limit, size_t value) {
  return limit == hipLimitMallocHeapSize ? ht_fires(hipSuccess) : hipDeviceSetLimit(limit, value);
}

HT_FAULT(heap_limit_is_not_kept, "Setting the heap's limit succeeds, and does nothing.") {
  ht_hooks.on_hipDeviceSetLimit = set_stack_only;
}

static hipError_t yield_as_spin(unsigned flags) {
  const bool yields = flags == hipDeviceScheduleYield;
  return ht_fires_on_success(yields, hipSetDeviceFlags(yields ? hipDeviceScheduleSpin : flags));
}

HT_FAULT(yielding_becomes_spinning, "The flag to yield while waiting is kept as the one to spin.") {
  ht_hooks.on_hipSetDeviceFlags = yield_as_spin;
}

static hipError_t accept_any_schedules(unsigned flags) {
  return ht_excuse(flags <= hipDeviceScheduleMask, hipSetDeviceFlags(flags));
}

HT_FAULT(two_schedules_are_accepted, "hipSetDeviceFlags takes two ways to wait at once.") {
  ht_hooks.on_hipSetDeviceFlags = accept_any_schedules;
}

static hipError_t always_prefer_l1(hipFuncCache_t *config) {
  const hipError_t status = hipDeviceGetCacheConfig(config);
  if (status == hipSuccess && ht_fires_if(*config != hipFuncCachePreferL1))
    *config = hipFuncCachePreferL1;
  return status;
}

HT_FAULT(cache_always_prefers_l1, "A device always says that it prefers a larger L1 cache.") {
  ht_hooks.on_hipDeviceGetCacheConfig = always_prefer_l1;
}

static hipError_t always_eight_bytes(hipSharedMemConfig *config) {
  const hipError_t status = hipDeviceGetSharedMemConfig(config);
  if (status == hipSuccess && ht_fires_if(*config != hipSharedMemBankSizeEightByte))
    *config = hipSharedMemBankSizeEightByte;
  return status;
}

HT_FAULT(banks_are_always_wide, "A device always says that its banks have eight bytes.") {
  ht_hooks.on_hipDeviceGetSharedMemConfig = always_eight_bytes;
}

static bool is_profiling;

static hipError_t start_profiling(void) {
  is_profiling = true;
  return hipProfilerStart();
}

static hipError_t launch_unless_profiling(const void *kernel, dim3 grid, dim3 block,
                                          void **arguments, size_t shared, hipStream_t stream) {
  return is_profiling ? ht_fires(hipSuccess)
                      : hipLaunchKernel(kernel, grid, block, arguments, shared, stream);
}

HT_FAULT(profiler_swallows_kernels, "No kernel runs once the profiler has been started.") {
  is_profiling = false;
  ht_hooks.on_hipProfilerStart = start_profiling;
  ht_hooks.on_hipLaunchKernel = launch_unless_profiling;
}

static hipError_t pop_and_tell_nothing(hipCtx_t *context) {
  if (context) *context = NULL;
  return ht_fires_on_success(context != NULL, hipCtxPopCurrent(&(hipCtx_t){NULL}));
}

HT_FAULT(popped_context_is_null, "hipCtxPopCurrent does not tell which context it popped.") {
  ht_hooks.on_hipCtxPopCurrent = pop_and_tell_nothing;
}

static hipError_t always_inactive(hipDevice_t device, unsigned *flags, int *is_active) {
  const hipError_t status = hipDevicePrimaryCtxGetState(device, flags, is_active);
  if (status == hipSuccess && is_active && ht_fires_if(*is_active)) *is_active = 0;
  return status;
}

HT_FAULT(primary_context_is_inactive, "The primary context is never active.") {
  ht_hooks.on_hipDevicePrimaryCtxGetState = always_inactive;
}

static hipError_t wait_for_null_stream(void) {
  return ht_fires_on_success(true, hipStreamSynchronize(NULL));
}

HT_FAULT(context_waits_for_null_stream, "hipCtxSynchronize waits only for the null stream.") {
  ht_hooks.on_hipCtxSynchronize = wait_for_null_stream;
}

static hipError_t keep_peer(hipCtx_t peer) {
  return peer ? ht_fires(hipSuccess) : hipCtxDisablePeerAccess(peer);
}

HT_FAULT(context_keeps_its_peer, "hipCtxDisablePeerAccess leaves the access on.") {
  ht_hooks.on_hipCtxDisablePeerAccess = keep_peer;
}

static hipError_t destroy_like_free(hipCtx_t context) {
  return context ? hipCtxDestroy(context) : ht_fires(hipSuccess);
}

HT_FAULT(null_context_is_destroyed, "hipCtxDestroy accepts a null context.") {
  ht_hooks.on_hipCtxDestroy = destroy_like_free;
}
