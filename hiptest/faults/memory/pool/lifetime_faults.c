// Stream-ordered memory that is reused too soon, or kept too long.
#include "hiptest/faults/kit/arena.h"
#include "hiptest/faults/kit/fault.h"
#include "hiptest/faults/kit/order.h"

static hipError_t allocate_same_block(void **ptr, size_t size, hipMemPool_t pool,
                                      hipStream_t stream) {
  if (!ht_arena() || size > HT_ARENA_BYTES) return hipMallocFromPoolAsync(ptr, size, pool, stream);
  *ptr = ht_arena();
  return ht_fires(hipSuccess);
}

static hipError_t free_async_outside_arena(void *ptr, hipStream_t stream) {
  return ht_is_in_arena(ptr) ? hipSuccess : hipFreeAsync(ptr, stream);
}

HT_FAULT(pool_reuses_block_too_soon, "A pool hands out a block whose free has not run.") {
  ht_hooks.on_hipMallocFromPoolAsync = allocate_same_block;
  ht_hooks.on_hipFreeAsync = free_async_outside_arena;
  ht_will_use_arena();
}

// The last block that a scenario allocated, and what the fault took or kept from a pool.
static struct pool_state {
  void *held;
  void *last;
  size_t last_size;
  hipStream_t last_stream;
} state;

static void release_held(void) {
  if (state.held) (void)hipFree(state.held);
  state = (struct pool_state){0};
}

static hipError_t hoard_on_failure(void **ptr, size_t size, hipStream_t stream) {
  const hipError_t status = hipMallocAsync(ptr, size, stream);
  if (status == hipErrorOutOfMemory && !state.held)
    ht_fires_if(hipMallocAsync(&state.held, 256 * MIB, stream) == hipSuccess);
  return status;
}

HT_FAULT(failed_pool_request_keeps_memory,
         "A hipMallocAsync that runs out of memory keeps what it had gathered.") {
  ht_hooks.on_hipMallocAsync = hoard_on_failure;
  ht_armed_fault.after = release_held;
}
HT_FAULT_ALIAS(failed_pool_allocation_keeps_memory, failed_pool_request_keeps_memory);

static hipError_t allocate_noted(void **ptr, size_t size, hipStream_t stream) {
  const hipError_t status = hipMallocAsync(ptr, size, stream);
  if (status == hipSuccess && ptr && size && !state.held && !ht_is_capturing(stream)) {
    state.last = *ptr;
    state.last_size = size;
    state.last_stream = stream;
  }
  return status;
}

static hipError_t wipe_and_free(void *ptr, hipStream_t stream) {
  if (ptr && ptr == state.last && stream != state.last_stream && ht_is_busy(stream)) {
    const ht_bypass bypass = ht_bypass_begin();
    (void)ht_bypass_finish(bypass, hipMemsetAsync(ptr, 0, state.last_size, bypass.stream));
  }
  if (ptr == state.last) state.last = NULL;
  return hipFreeAsync(ptr, stream);
}

HT_FAULT(free_on_other_stream_wipes_early,
         "Pool memory that another stream frees is zeroed before that stream is done with it.") {
  ht_will_bypass();
  ht_hooks.on_hipMallocAsync = allocate_noted;
  ht_hooks.on_hipFreeAsync = wipe_and_free;
  ht_armed_fault.after = release_held;
}

static hipError_t hold_pending_free(void *ptr, hipStream_t stream) {
  if (!ptr || ptr != state.last || state.held || !ht_is_busy(stream))
    return hipFreeAsync(ptr, stream);
  state.held = ptr;
  state.last_stream = stream;
  return hipSuccess;
}

static hipError_t reuse_pending_free(void **ptr, size_t size, hipStream_t stream) {
  const bool is_reused =
      ptr && state.held && size && size <= state.last_size && stream != state.last_stream;
  if (!is_reused) return allocate_noted(ptr, size, stream);
  ht_fault_fired();
  *ptr = state.held;
  state.held = state.last = NULL;
  return hipSuccess;
}

HT_FAULT(pending_free_goes_to_other_stream,
         "A pool gives one stream memory whose free is still pending on another.") {
  ht_hooks.on_hipMallocAsync = reuse_pending_free;
  ht_hooks.on_hipFreeAsync = hold_pending_free;
  ht_armed_fault.after = release_held;
}
