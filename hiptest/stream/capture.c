// Streams and events during a capture. The rules are from CUDA's programming guide, which HIP
// follows, and from HIP's header for the external flags.
#include <stdatomic.h>

#include "hiptest/stream/kit/relay.h"

static void begin(ht_test *t, hipStream_t stream) {
  HT_OK(hipStreamBeginCapture(stream, hipStreamCaptureModeGlobal));
}

static void join(ht_test *t, hipStream_t waiter, hipEvent_t event, hipStream_t recorder) {
  HT_OK(hipEventRecord(event, recorder));
  HT_OK(hipStreamWaitEvent(waiter, event, 0));
}

// With no capture begun, a wait for an event starts none.
// Source: CUDA's programming guide, on stream capture, which HIP follows.
HT_SCENARIO(event_wait_is_no_capture) {
  ht_subject(t, "hipStreamWaitEvent");
  hipStream_t recorder = stream_of(t, "created");
  hipStream_t waiter =
      ht_axis_either(t, "waiter", "same", "other") ? recorder : stream_of(t, "created");
  hipEvent_t event = ht_event(t);
  relay r = relay_new(t);
  relay_start(t, &r, recorder);
  join(t, waiter, event, recorder);
  HT_EXPECT_EQ(capture_status(t, waiter), hipStreamCaptureStatusNone);
  relay_finish(t, &r, waiter);
}

// A wait for a captured event draws a stream into the capture, from the origin or from a branch. A
// branch may also wait for an event of its own.
// Source: CUDA's programming guide, on stream capture, which HIP follows.
HT_SCENARIO(capture_draws_in_streams) {
  ht_subject(t, "hipStreamWaitEvent,hipEventRecord");
  enum { STREAMS = 3 };
  HT_AXIS_VALUES(t, "shape", "star", "chain", "self_wait");
  hipStream_t streams[STREAMS];
  hipEvent_t forks[STREAMS], joins[STREAMS];
  ht_buffer *buffers[STREAMS];
  for (int i = 0; i < STREAMS; i++) {
    streams[i] = stream_of(t, "non_blocking");
    forks[i] = ht_event(t), joins[i] = ht_event(t);
    buffers[i] = small_buffer(t, HT_DEVICE);
  }
  begin(t, streams[0]);
  ht_scribble(t, buffers[0], streams[0]);
  for (int i = 1; i < STREAMS; i++) {
    const int parent = ht_axis_is(t, "shape", "chain") ? i - 1 : 0;
    join(t, streams[i], forks[i], streams[parent]);
    HT_EXPECT_EQ(capture_status(t, streams[i]), hipStreamCaptureStatusActive);
    ht_snapshot(t, buffers[i], buffers[parent], streams[i]);
    if (ht_axis_is(t, "shape", "self_wait")) join(t, streams[i], joins[i], streams[i]);
  }
  for (int i = 1; i < STREAMS; i++) join(t, streams[0], joins[i], streams[i]);
  hipGraphExec_t executable = finish_capture(t, streams[0]);
  for (int i = 0; i < STREAMS; i++) {
    HT_BLAMING("hipStreamEndCapture",
               HT_EXPECT_EQ(capture_status(t, streams[i]), hipStreamCaptureStatusNone));
    HT_EXPECT_UNTOUCHED(buffers[i]);
  }
  HT_OK(hipGraphLaunch(executable, streams[0]));
  HT_OK(hipStreamSynchronize(streams[0]));
  for (int i = 0; i < STREAMS; i++) HT_EXPECT_MODEL(buffers[i]);
}

// One stream is never in two captures. The guide does not say that both are lost.

// A wait for an event of another capture is refused, and invalidates at least one of the two
// captures.
// Source: CUDA's programming guide, on stream capture, which HIP follows.
HT_SCENARIO(captures_do_not_merge) {
  ht_subject(t, "hipStreamWaitEvent");
  hipStream_t first = stream_of(t, "non_blocking"), second = stream_of(t, "non_blocking");
  hipEvent_t event = ht_event(t);
  relay r = relay_new(t);
  begin(t, first);
  begin(t, second);
  ht_scribble(t, r.source, first);
  ht_scribble(t, r.result, second);
  HT_OK(hipEventRecord(event, first));
  HT_STATUS(hipStreamWaitEvent(second, event, 0), hipErrorStreamCaptureMerge);
  const hipError_t lost = hipErrorStreamCaptureInvalidated;
  const bool keeps_second = HT_STATUS(abandon_capture(second), lost, hipSuccess) == hipSuccess;
  HT_STATUS(abandon_capture(first), lost, keeps_second ? lost : hipSuccess);
}

// A thread in relaxed mode may use a stream that is not capturing, beside any capture.
// Source: CUDA's documentation of cudaThreadExchangeStreamCaptureMode, which HIP follows.
HT_SCENARIO(relaxed_thread_uses_other_stream) {
  HT_AXIS_VALUES(t, "call", "allocate", "query", "synchronize");
  const char *tested = ht_axis_is(t, "call", "allocate") ? "hipMallocAsync"
                       : ht_axis_is(t, "call", "query")  ? "hipStreamQuery"
                                                         : "hipStreamSynchronize";
  const char *subjects = ht_format(t, "%s,hipThreadExchangeStreamCaptureMode", tested);
  ht_subject(t, "%s", subjects);
  hipStream_t capturing = stream_of(t, "non_blocking"), other = stream_of(t, "non_blocking");
  ht_buffer *buffer = small_buffer(t, HT_DEVICE);
  void *block = NULL;
  begin(t, capturing);
  ht_scribble(t, buffer, capturing);
  hipStreamCaptureMode mode = hipStreamCaptureModeRelaxed;
  HT_OK(hipThreadExchangeStreamCaptureMode(&mode));
  if (ht_axis_is(t, "call", "allocate")) HT_OK(hipMallocAsync(&block, 1024, other));
  if (ht_axis_is(t, "call", "query"))
    HT_STATUS(hipStreamQuery(other), hipSuccess, hipErrorNotReady);
  if (ht_axis_is(t, "call", "synchronize")) HT_OK(hipStreamSynchronize(other));
  HT_OK(hipThreadExchangeStreamCaptureMode(&mode));
  HT_BLAMING(subjects, HT_OK(hipGraphLaunch(finish_capture(t, capturing), capturing)));
  HT_OK(hipStreamSynchronize(capturing));
  HT_EXPECT_MODEL(buffer);
  if (block) HT_OK(hipFreeAsync(block, other));
}

static void count_call(hipStream_t stream, hipError_t status, void *calls) {
  (void)stream, (void)status;
  ++*(atomic_int *)calls;
}

// A call that a graph cannot hold is refused, does nothing, and invalidates the capture.
// Source: CUDA's programming guide, on stream capture, which HIP follows.
HT_SCENARIO(capture_refuses) {
  ht_subject(t, "hipEventSynchronize,hipMemcpyWithStream,hipStreamAddCallback,hip*_spt");
  HT_AXIS_VALUES(t, "call", "callback", "copy_with_stream", "event_synchronize", "query_spt",
                 "synchronize_spt");
  const hipError_t unsupported = hipErrorStreamCaptureUnsupported;
  hipStream_t stream = stream_of(t, "created");
  hipEvent_t event = ht_event(t);
  ht_buffer *device = small_buffer(t, HT_DEVICE), *host = small_buffer(t, HT_PINNED);
  atomic_int *calls = ht_alloc(t, 1, sizeof *calls);
  begin(t, stream);
  ht_scribble(t, device, stream);
  HT_OK(hipEventRecord(event, stream));
  if (ht_axis_is(t, "call", "callback"))
    HT_STATUS(hipStreamAddCallback(stream, count_call, calls, 0), unsupported);
  if (ht_axis_is(t, "call", "copy_with_stream"))
    HT_STATUS(hipMemcpyWithStream(host->ptr, device->ptr, 4, hipMemcpyDeviceToHost, stream),
              unsupported);
  if (ht_axis_is(t, "call", "event_synchronize"))
    HT_STATUS(hipEventSynchronize(event), hipErrorCapturedEvent, unsupported);
  if (ht_axis_is(t, "call", "query_spt")) HT_STATUS(hipStreamQuery_spt(stream), unsupported);
  if (ht_axis_is(t, "call", "synchronize_spt"))
    HT_STATUS(hipStreamSynchronize_spt(stream), unsupported);
  HT_STATUS(abandon_capture(stream), hipErrorStreamCaptureInvalidated);
  HT_EXPECT_UNTOUCHED(device);
  HT_EXPECT_MODEL(host);
  HT_EXPECT_EQ(*calls, 0);
}

static hipError_t describe(ht_test *t, hipStream_t stream, unsigned long long *answer) {
  if (ht_axis_is(t, "call", "flags")) return hipStreamGetFlags(stream, (unsigned *)answer);
  if (ht_axis_is(t, "call", "priority")) return hipStreamGetPriority(stream, (int *)answer);
  if (ht_axis_is(t, "call", "device")) return hipStreamGetDevice(stream, (hipDevice_t *)answer);
  HT_AXIS_VALUES(t, "call", "id");
  return hipStreamGetId(stream, answer);
}

// If a capturing stream tells its flags, priority, device or id, the answer is the usual one and
// the capture goes on.
// Source: nothing is promised, so a refusal is accepted too.
HT_SCENARIO(stream_described_in_capture) {
  ht_subject(t, "hipStreamGet*");
  hipStream_t stream = stream_with(t, hipStreamNonBlocking, priorities(t).greatest);
  unsigned long long before = 12345, during = 12345;
  HT_OK(describe(t, stream, &before));
  HT_EXPECT(before != 12345 || ht_axis_is(t, "call", "id"), "the call gave no answer");
  begin(t, stream);
  const hipError_t status =
      HT_STATUS(describe(t, stream, &during), hipSuccess, hipErrorStreamCaptureUnsupported);
  const hipError_t ended = abandon_capture(stream);
  if (status != hipSuccess) {
    ht_note(t, "this runtime does not answer during a capture");
    return;
  }
  HT_EXPECT_EQ(during, before);
  HT_BLAMING("hipStreamGet*", HT_STATUS_OF("hipStreamEndCapture", ended, hipSuccess));
}
