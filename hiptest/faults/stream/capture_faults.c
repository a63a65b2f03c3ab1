// Faults of streams and events during a capture.
#include "hiptest/faults/kit/order.h"

// A stream that is reported to be capturing, whatever it does.
static hipStream_t pretender;

static hipError_t pretend_to_capture(hipStream_t stream, hipStreamCaptureStatus *capturing) {
  const hipError_t status = hipStreamIsCapturing(stream, capturing);
  if (status == hipSuccess && stream && stream == pretender &&
      ht_fires_if(*capturing == hipStreamCaptureStatusNone)) {
    *capturing = hipStreamCaptureStatusActive;
  }
  return status;
}

static hipError_t wait_and_pretend(hipStream_t stream, hipEvent_t event, unsigned flags) {
  pretender = stream;
  return hipStreamWaitEvent(stream, event, flags);
}

HT_FAULT(event_wait_starts_capture, "A stream that waits for any event counts as capturing.") {
  pretender = NULL;
  ht_hooks.on_hipStreamWaitEvent = wait_and_pretend;
  ht_hooks.on_hipStreamIsCapturing = pretend_to_capture;
}

static hipError_t begin_for_all_threads(hipStream_t stream, hipStreamCaptureMode mode) {
  if (stream == hipStreamPerThread) pretender = stream;
  return hipStreamBeginCapture(stream, mode);
}

HT_FAULT(per_thread_capture_is_shared,
         "When one thread's own stream captures, all of them seem to.") {
  pretender = NULL;
  ht_hooks.on_hipStreamBeginCapture = begin_for_all_threads;
  ht_hooks.on_hipStreamIsCapturing = pretend_to_capture;
}

static hipError_t hide_merge(hipStream_t stream, hipEvent_t event, unsigned flags) {
  const hipError_t status = hipStreamWaitEvent(stream, event, flags);
  return ht_excuse(status == hipErrorStreamCaptureMerge, status);
}

HT_FAULT(captures_merge, "A capturing stream may wait for an event of another capture.") {
  ht_hooks.on_hipStreamWaitEvent = hide_merge;
}

static hipStream_t last_begun;

static hipError_t note_begin(hipStream_t stream, hipStreamCaptureMode mode) {
  last_begun = stream;
  return hipStreamBeginCapture(stream, mode);
}

static hipError_t note_end(hipStream_t stream, hipGraph_t *graph) {
  last_begun = NULL;
  return hipStreamEndCapture(stream, graph);
}

static bool is_beside_capture(hipStream_t stream) {
  return ht_fires_if(last_begun && stream != last_begun);
}

static hipError_t allocate_unless_capturing(void **ptr, size_t size, hipStream_t stream) {
  return is_beside_capture(stream) ? hipErrorStreamCaptureUnsupported
                                   : hipMallocAsync(ptr, size, stream);
}

static hipError_t query_unless_capturing(hipStream_t stream) {
  return is_beside_capture(stream) ? hipErrorStreamCaptureUnsupported : hipStreamQuery(stream);
}

HT_FAULT(stream_calls_ignore_relaxed_mode,
         "During a capture, no other stream can allocate or be queried, in any mode.") {
  last_begun = NULL;
  ht_hooks.on_hipStreamBeginCapture = note_begin;
  ht_hooks.on_hipStreamEndCapture = note_end;
  ht_hooks.on_hipMallocAsync = allocate_unless_capturing;
  ht_hooks.on_hipStreamQuery = query_unless_capturing;
}

static hipError_t drop_callback(hipStream_t stream, hipStreamCallback_t callback, void *argument,
                                unsigned flags) {
  if (ht_is_capturing(stream)) return ht_fires(hipSuccess);
  return hipStreamAddCallback(stream, callback, argument, flags);
}

HT_FAULT(captured_callback_is_dropped, "A capture accepts a callback, and loses it.") {
  ht_hooks.on_hipStreamAddCallback = drop_callback;
}

static hipError_t capture_copy(void *dst, const void *src, size_t size, hipMemcpyKind kind,
                               hipStream_t stream) {
  if (!ht_is_capturing(stream)) return hipMemcpyWithStream(dst, src, size, kind, stream);
  return ht_fires_on_success(true, hipMemcpyAsync(dst, src, size, kind, stream));
}

HT_FAULT(copy_with_stream_is_captured, "hipMemcpyWithStream succeeds on a capturing stream.") {
  ht_hooks.on_hipMemcpyWithStream = capture_copy;
}

static hipError_t query_and_get_flags(hipStream_t stream, unsigned *flags) {
  const hipError_t status = hipStreamGetFlags(stream, flags);
  if (status == hipSuccess && ht_is_capturing(stream))
    return ht_excuse(true, hipStreamQuery(stream));
  return status;
}

HT_FAULT(asking_for_flags_breaks_capture,
         "hipStreamGetFlags succeeds, and invalidates a capture.") {
  ht_hooks.on_hipStreamGetFlags = query_and_get_flags;
}

static hipError_t record_without_flags(hipEvent_t event, hipStream_t stream, unsigned flags) {
  return ht_fires_on_success(flags, hipEventRecordWithFlags(event, stream, 0));
}

HT_FAULT(external_record_is_internal, "hipEventRecordWithFlags ignores its flags.") {
  ht_hooks.on_hipEventRecordWithFlags = record_without_flags;
}

static hipError_t wait_without_flags(hipStream_t stream, hipEvent_t event, unsigned flags) {
  ht_fires_if(flags);
  return hipStreamWaitEvent(stream, event, 0);
}

HT_FAULT(external_wait_is_internal, "hipStreamWaitEvent ignores its flags.") {
  ht_hooks.on_hipStreamWaitEvent = wait_without_flags;
}
