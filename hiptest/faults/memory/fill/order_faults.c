// Fills that are dropped, repeated or out of order, or that block.
#include "hiptest/faults/kit/fault.h"
#include "hiptest/faults/kit/fill.h"
#include "hiptest/faults/kit/order.h"
#include "hiptest/faults/kit/pointers.h"

static hipError_t fill_is_dropped(ht_fill fill) {
  (void)fill;
  return ht_fires(hipSuccess);
}

HT_CATCH_ALL(fill_is_dropped, "A fill succeeds and does nothing.") {
  ht_hook_fills(fill_is_dropped);
}

static atomic_uint calls;

static hipError_t one_fill_in_many_is_dropped(ht_fill fill) {
  return ++calls % 29 == 0 ? ht_fires(hipSuccess) : ht_issue_fill(fill);
}

HT_FAULT(one_fill_in_many_is_dropped, "Every 29th fill is lost.") {
  calls = 0;
  ht_hook_fills(one_fill_in_many_is_dropped);
}

static _Thread_local ht_fill previous;

static hipError_t fill_from_other_thread_is_dropped(ht_fill fill) {
  const bool is_first_on_thread = !previous.dst;
  previous = fill;
  return is_first_on_thread && ++calls % 3 == 0 ? ht_fires(hipSuccess) : ht_issue_fill(fill);
}

HT_FAULT(fill_from_other_thread_is_dropped, "The first fill of every third thread is lost.") {
  calls = 0;
  previous.dst = NULL;
  ht_hook_fills(fill_from_other_thread_is_dropped);
}

static hipError_t repeated_fill_is_elided(ht_fill fill) {
  const bool is_repeat =
      fill.dst == previous.dst && fill.value == previous.value && fill.width == previous.width;
  previous = fill;
  return is_repeat ? ht_fires(hipSuccess) : ht_issue_fill(fill);
}

HT_FAULT(repeated_fill_is_elided, "A fill like the one before is taken to be redundant.") {
  previous.dst = NULL;
  ht_hook_fills(repeated_fill_is_elided);
}

static bool is_queued(ht_fill fill) {
  return fill.is_async && !ht_is_capturing(fill.stream);
}

static hipError_t async_fill_jumps_queue(ht_fill fill) {
  return is_queued(fill) ? ht_issue_fill_at_once(fill) : ht_issue_fill(fill);
}

HT_FAULT(async_fill_jumps_queue, "An async fill does not wait for earlier work in its stream.") {
  ht_will_bypass();
  ht_hook_fills(async_fill_jumps_queue);
}

static hipError_t per_thread_fill_jumps_queue(ht_fill fill) {
  return is_queued(fill) && fill.stream == hipStreamPerThread ? ht_issue_fill_at_once(fill)
                                                              : ht_issue_fill(fill);
}

HT_FAULT(per_thread_fill_jumps_queue, "A fill takes the per-thread stream for another.") {
  ht_will_bypass();
  ht_hook_fills(per_thread_fill_jumps_queue);
}

static hipError_t pinned_async_fill_jumps_queue(ht_fill fill) {
  const bool jumps = fill.is_async && ht_fill_is_in_buffer(fill) &&
                     ht_residence_of(fill.dst) == HT_IS_PINNED && ht_is_busy(fill.stream);
  return jumps ? ht_issue_fill_at_once(fill) : ht_issue_fill(fill);
}

HT_FAULT(pinned_async_fill_jumps_queue, "An async fill of pinned memory is done at once.") {
  ht_will_bypass();
  ht_hook_fills(pinned_async_fill_jumps_queue);
}

static hipError_t async_fill_runs_twice(ht_fill fill) {
  if (is_queued(fill)) (void)ht_issue_fill_at_once(fill);
  return ht_issue_fill(fill);
}

HT_FAULT(async_fill_runs_twice, "An async fill runs at once, and again in its turn.") {
  ht_will_bypass();
  ht_hook_fills(async_fill_runs_twice);
}

static hipError_t hold_back(ht_fill fill) {
  if (!is_queued(fill) || previous.dst) return ht_issue_fill(fill);
  previous = fill;
  return hipSuccess;
}

static void issue_held_fill(void) {
  if (previous.dst) (void)ht_issue_fill(previous);
  previous.dst = NULL;
}

static hipError_t issue_then_synchronize(hipStream_t stream) {
  if (previous.dst) ht_fault_fired();
  issue_held_fill();
  return hipStreamSynchronize(stream);
}

HT_FAULT(async_fill_runs_last, "An async fill is batched until the stream is synchronized.") {
  previous.dst = NULL;
  ht_hook_fills(hold_back);
  ht_hooks.on_hipStreamSynchronize = issue_then_synchronize;
}

static hipError_t async_fill_blocks(ht_fill fill) {
  const hipError_t status = ht_issue_fill(fill);
  if (status != hipSuccess || !is_queued(fill)) return status;
  ht_fault_fired();
  return hipStreamSynchronize(fill.stream);
}

HT_FAULT(async_fill_blocks, "An async fill waits until it has run.") {
  ht_hook_fills(async_fill_blocks);
}

static hipError_t many_row_async_fill_blocks(ht_fill fill) {
  if (ht_fires_if(fill.is_async && fill.height * fill.depth >= 1024 && ht_is_busy(fill.stream))) {
    (void)hipStreamSynchronize(fill.stream);
  }
  return ht_issue_fill(fill);
}

HT_FAULT(many_row_async_fill_blocks, "An async fill of 1024 rows or more waits for its stream.") {
  ht_hook_fills(many_row_async_fill_blocks);
}
