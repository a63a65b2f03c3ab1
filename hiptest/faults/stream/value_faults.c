// Faults of a stream's waits and writes of values. A wrong wait here only ever ends too early, so
// that none can hang a device.
#include "hiptest/faults/kit/order.h"

static hipError_t write_at_once(void *ptr, uint32_t value, unsigned flags) {
  const ht_bypass bypass = ht_bypass_begin();
  return ht_bypass_finish(bypass, hipStreamWriteValue32(bypass.stream, ptr, value, flags));
}

static hipError_t write_jumps_queue(hipStream_t stream, void *ptr, uint32_t value, unsigned flags) {
  return ht_is_busy(stream) ? write_at_once(ptr, value, flags)
                            : hipStreamWriteValue32(stream, ptr, value, flags);
}

HT_FAULT(value_write_jumps_queue, "hipStreamWriteValue32 does not wait for the work before it.") {
  ht_will_bypass();
  ht_hooks.on_hipStreamWriteValue32 = write_jumps_queue;
}

static hipError_t write_escapes(hipStream_t stream, void *ptr, uint32_t value, unsigned flags) {
  return ht_is_capturing(stream) ? write_at_once(ptr, value, flags)
                                 : hipStreamWriteValue32(stream, ptr, value, flags);
}

HT_FAULT(value_write_escapes_capture, "hipStreamWriteValue32 runs at once on a capturing stream.") {
  ht_will_bypass();
  ht_hooks.on_hipStreamWriteValue32 = write_escapes;
}

static hipError_t write_low_half(hipStream_t stream, void *ptr, uint64_t value, unsigned flags) {
  return ht_fires_on_success(true, hipStreamWriteValue32(stream, ptr, (uint32_t)value, flags));
}

HT_FAULT(wide_value_write_is_narrow, "hipStreamWriteValue64 writes 32 bits.") {
  ht_hooks.on_hipStreamWriteValue64 = write_low_half;
}

// The latest signal memory. On CUDA, which has none, pinned memory of its size stands in for it.
static void *signal_word;

static hipError_t note_signal(void **ptr, size_t size, unsigned flags) {
  const hipError_t status = hipExtMallocWithFlags(ptr, size, flags);
  if (status == hipSuccess && size == 8) signal_word = *ptr;
  return status;
}

static hipError_t note_pinned(void **ptr, size_t size, unsigned flags) {
  const hipError_t status = hipHostMalloc(ptr, size, flags);
  if (status == hipSuccess && size == 8) signal_word = *ptr;
  return status;
}

static hipError_t spare_signal(hipStream_t stream, void *ptr, uint32_t value, unsigned flags) {
  if (ptr && ptr == signal_word) return ht_fires(hipSuccess);
  return hipStreamWriteValue32(stream, ptr, value, flags);
}

HT_FAULT(value_write_ends_no_wait, "hipStreamWriteValue32 does not reach signal memory.") {
  signal_word = NULL;
  ht_hooks.on_hipExtMallocWithFlags = note_signal;
  ht_hooks.on_hipHostMalloc = note_pinned;
  ht_hooks.on_hipStreamWriteValue32 = spare_signal;
}

static hipError_t wait_for_at_least(hipStream_t stream, void *ptr, uint32_t value, unsigned flags,
                                    uint32_t mask) {
  if (ht_fires_if(flags == hipStreamWaitValueEq)) flags = hipStreamWaitValueGte;
  return hipStreamWaitValue32(stream, ptr, value, flags, mask);
}

HT_FAULT(equal_wait_is_at_least, "A wait for an equal 32-bit value ends at a greater one.") {
  ht_hooks.on_hipStreamWaitValue32 = wait_for_at_least;
}

static hipError_t wait_for_low_half(hipStream_t stream, void *ptr, uint64_t value, unsigned flags,
                                    uint64_t mask) {
  if (flags != hipStreamWaitValueEq) return hipStreamWaitValue64(stream, ptr, value, flags, mask);
  return ht_fires(hipStreamWaitValue32(stream, ptr, (uint32_t)value, flags, (uint32_t)mask));
}

HT_FAULT(wide_wait_is_narrow, "A wait for an equal 64-bit value compares 32 bits.") {
  ht_hooks.on_hipStreamWaitValue64 = wait_for_low_half;
}

static hipError_t wait_unmasked(hipStream_t stream, void *ptr, uint32_t value, unsigned flags,
                                uint32_t mask) {
  if (ht_fires_if(flags != hipStreamWaitValueEq && mask != UINT32_MAX)) mask = UINT32_MAX;
  return hipStreamWaitValue32(stream, ptr, value, flags, mask);
}

HT_FAULT(value_wait_ignores_mask, "Only a wait for an equal 32-bit value applies its mask.") {
  ht_hooks.on_hipStreamWaitValue32 = wait_unmasked;
}

static hipError_t wait_escapes(hipStream_t stream, void *ptr, uint32_t value, unsigned flags,
                               uint32_t mask) {
  if (ht_is_capturing(stream)) return ht_fires(hipSuccess);
  return hipStreamWaitValue32(stream, ptr, value, flags, mask);
}

HT_FAULT(value_wait_escapes_capture, "A capture does not record hipStreamWaitValue32.") {
  ht_hooks.on_hipStreamWaitValue32 = wait_escapes;
}

static hipError_t accept_any_condition(hipStream_t stream, void *ptr, uint32_t value,
                                       unsigned flags, uint32_t mask) {
  return ht_excuse(flags > hipStreamWaitValueNor,
                   hipStreamWaitValue32(stream, ptr, value, flags, mask));
}

HT_FAULT(unknown_condition_is_accepted, "hipStreamWaitValue32 succeeds with any flags.") {
  ht_hooks.on_hipStreamWaitValue32 = accept_any_condition;
}

static hipError_t run_backwards(hipStream_t stream, unsigned count,
                                hipStreamBatchMemOpParams *steps, unsigned flags) {
  hipStreamBatchMemOpParams reversed[255];
  if (!steps || count > HT_COUNT(reversed)) return hipStreamBatchMemOp(stream, count, steps, flags);
  for (unsigned i = 0; i < count; i++) reversed[i] = steps[count - 1 - i];
  return ht_fires_on_success(count > 1, hipStreamBatchMemOp(stream, count, reversed, flags));
}

HT_FAULT(batch_runs_backwards, "A batch of waits and writes runs from its end.") {
  ht_hooks.on_hipStreamBatchMemOp = run_backwards;
}
