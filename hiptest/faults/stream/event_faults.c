// Faults of events, and of waiting for them.
#include "hiptest/faults/kit/order.h"

static hipError_t stream_ignores_event(hipStream_t stream, hipEvent_t event, unsigned flags) {
  (void)stream, (void)event, (void)flags;
  return ht_fires(hipSuccess);
}

HT_FAULT(stream_ignores_event, "hipStreamWaitEvent does nothing.") {
  ht_hooks.on_hipStreamWaitEvent = stream_ignores_event;
}

static hipError_t null_event_has_happened(hipEvent_t event) {
  return ht_excuse(!event, hipEventSynchronize(event));
}

HT_FAULT(null_event_has_happened,
         "hipEventSynchronize takes a null event for one that was never recorded.") {
  ht_hooks.on_hipEventSynchronize = null_event_has_happened;
}

// The latest event that the armed fault applies to.
static hipEvent_t marked;
static unsigned marking_flag, waits;

static hipError_t create_and_mark(hipEvent_t *event, unsigned flags) {
  const hipError_t status = hipEventCreateWithFlags(event, flags);
  if (status == hipSuccess && (flags & marking_flag)) marked = *event;
  return status;
}

static void mark_events_with(unsigned flag) {
  marked = NULL;
  marking_flag = flag;
  waits = 0;
  ht_hooks.on_hipEventCreateWithFlags = create_and_mark;
}

static bool is_pending(hipEvent_t event) {
  const hipError_t earlier = hipPeekAtLastError();
  const bool is_not_ready = event && hipEventQuery(event) == hipErrorNotReady;
  ht_forget_own_error(earlier);
  return is_not_ready;
}

static bool spoils(hipEvent_t event) {
  return ht_fires_if(event == marked && is_pending(event));
}

static hipError_t marked_is_done(hipEvent_t event) {
  return spoils(event) ? hipSuccess : hipEventQuery(event);
}

HT_FAULT(shared_event_is_always_done,
         "A query finds an interprocess event done while it is pending.") {
  mark_events_with(hipEventInterprocess);
  ht_hooks.on_hipEventQuery = marked_is_done;
}

static hipError_t marked_does_not_block(hipEvent_t event) {
  return spoils(event) ? hipSuccess : hipEventSynchronize(event);
}

HT_FAULT(blocking_event_does_not_wait,
         "The host does not wait for an event with hipEventBlockingSync.") {
  mark_events_with(hipEventBlockingSync);
  ht_hooks.on_hipEventSynchronize = marked_does_not_block;
}

static hipError_t marked_is_not_awaited(hipStream_t stream, hipEvent_t event, unsigned flags) {
  return spoils(event) ? hipSuccess : hipStreamWaitEvent(stream, event, flags);
}

static hipError_t wait_until_worn_out(hipStream_t stream, hipEvent_t event, unsigned flags) {
  return ++waits > 32 ? marked_is_not_awaited(stream, event, flags)
                      : hipStreamWaitEvent(stream, event, flags);
}

HT_FAULT(shared_event_wears_out, "A stream waits for an interprocess event only 32 times.") {
  mark_events_with(hipEventInterprocess);
  ht_hooks.on_hipStreamWaitEvent = wait_until_worn_out;
}

static hipError_t mark_in_null_stream(hipEvent_t event, hipStream_t stream) {
  if (!stream || stream == (hipStream_t)1) marked = event;  // That is hipStreamLegacy.
  return hipEventRecord(event, stream);
}

HT_FAULT(null_stream_event_is_not_awaited,
         "A stream does not wait for an event of the null stream.") {
  marked = NULL;
  ht_hooks.on_hipEventRecord = mark_in_null_stream;
  ht_hooks.on_hipStreamWaitEvent = marked_is_not_awaited;
}

static hipError_t record_unless_pending(hipEvent_t event, hipStream_t stream) {
  const bool is_ignored = !ht_is_capturing(stream) && is_pending(event);
  return is_ignored ? ht_fires(hipSuccess) : hipEventRecord(event, stream);
}

HT_FAULT(pending_event_ignores_record, "Recording an event that is still pending does nothing.") {
  ht_hooks.on_hipEventRecord = record_unless_pending;
}

static hipError_t wait_and_destroy(hipEvent_t event) {
  if (ht_fires_if(is_pending(event))) (void)hipEventSynchronize(event);
  return hipEventDestroy(event);
}

HT_FAULT(event_destroy_waits, "hipEventDestroy waits for a pending event.") {
  ht_hooks.on_hipEventDestroy = wait_and_destroy;
}

static hipError_t record_anywhere(hipEvent_t event, hipStream_t stream) {
  const hipError_t status = hipEventRecord(event, stream);
  return ht_excuse(event && status == hipErrorInvalidHandle, status);
}

HT_FAULT(event_is_recorded_on_any_device,
         "Recording an event in another device's stream succeeds.") {
  ht_hooks.on_hipEventRecord = record_anywhere;
}

static hipError_t time_in_seconds(float *time, hipEvent_t start, hipEvent_t stop) {
  const hipError_t status = hipEventElapsedTime(time, start, stop);
  if (status == hipSuccess && ht_fires_if(*time > 0)) *time /= 1000;
  return status;
}

HT_FAULT(elapsed_time_is_in_seconds, "hipEventElapsedTime gives seconds.") {
  ht_hooks.on_hipEventElapsedTime = time_in_seconds;
}

static hipError_t short_time_is_negative(float *time, hipEvent_t start, hipEvent_t stop) {
  const hipError_t status = hipEventElapsedTime(time, start, stop);
  if (status == hipSuccess && ht_fires_if(*time < 1)) *time -= 1;
  return status;
}

HT_FAULT(short_time_is_negative, "A time below a millisecond comes out negative.") {
  ht_hooks.on_hipEventElapsedTime = short_time_is_negative;
}

static hipError_t unknown_time_is_zero(float *time, hipEvent_t start, hipEvent_t stop) {
  const hipError_t status = hipEventElapsedTime(time, start, stop);
  if (status == hipSuccess || !time || !start || !stop) return status;
  *time = 0;
  return ht_excuse(true, status);
}

HT_FAULT(unknown_time_is_zero, "Events that have no time yet, or never will, are 0 ms apart.") {
  ht_hooks.on_hipEventElapsedTime = unknown_time_is_zero;
}
