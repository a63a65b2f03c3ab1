// The _spt forms of the stream, event and launch functions. To them a null stream is the calling
// thread's own, and any other stream is itself (HIP's manual on the per-thread stream).
#include "hiptest/stream/kit/relay.h"
#include "hiptest/support/capture_mode.h"
#include "hiptest/support/kernels.h"

typedef struct {
  hipStream_t given;  // What the form is passed.
  hipStream_t meant;
  hipStream_t bystander;  // The null stream would wait for it.
} scene;

static scene set_scene(ht_test *t) {
  const bool is_null = ht_axis_either(t, "stream", "null", "created");
  hipStream_t meant = stream_of(t, is_null ? "per_thread" : "created");
  return (scene){is_null ? NULL : meant, meant, stream_of(t, "blocking_background")};
}

static void append_two(void *number) {
  *(unsigned *)number = *(unsigned *)number * 10 + 2;
}

static void call_back(hipStream_t stream, hipError_t status, void *number) {
  (void)stream, (void)status;
  append_two(number);
}

static hipError_t queue_two(ht_test *t, hipStream_t given, ht_buffer *number,
                            hipGraphExec_t graph) {
  if (graph) return hipGraphLaunch_spt(graph, given);
  if (ht_axis_is(t, "call", "callback"))
    return hipStreamAddCallback_spt(given, call_back, number->host, 0);
  if (ht_axis_is(t, "call", "host_function"))
    return hipLaunchHostFunc_spt(given, append_two, number->host);
  HT_AXIS_VALUES(t, "call", "kernel");
  const dim3 one = {1, 1, 1};
  void *arguments[] = {&number->ptr, &(unsigned){2}};
  return hipLaunchKernel_spt(ht_append_digit_kernel(), one, one, arguments, 0, given);
}

// Three steps each append a digit, so the number spells their order.

// The _spt forms queue a kernel, a graph, a callback or a host function in its turn. To them a null
// stream is the thread's own.
// Source: HIP's manual on the per-thread stream.
HT_SCENARIO(per_thread_launch) {
  ht_subject(t, "hip*_spt");
  const scene s = set_scene(t);
  ht_buffer *number = ht_buffer_1d(t, HT_PINNED, HT_GUARDED, sizeof(unsigned));
  ht_model_fill(ht_whole(number), 0);
  ht_write_model(number);
  hipGraphExec_t graph = NULL;
  if (ht_axis_is(t, "call", "graph")) {
    HT_OK(hipStreamBeginCapture(s.meant, hipStreamCaptureModeGlobal));
    HT_OK(ht_launch_append_digit(number->ptr, 2, s.meant));
    graph = finish_capture(t, s.meant);
  }
  ht_gate *other = ht_gate_close(t, s.bystander), *own = ht_gate_close(t, s.meant);
  HT_OK(ht_launch_append_digit(number->ptr, 1, s.meant));
  HT_OK(queue_two(t, s.given, number, graph));
  HT_OK(ht_launch_append_digit(number->ptr, 3, s.meant));
  HT_EXPECT_UNTOUCHED(number);
  ht_gate_open(own);
  HT_OK(hipStreamSynchronize(s.meant));
  ht_gate_open(other);
  HT_EXPECT_EQ(*(unsigned *)ht_read_payload(number), 123);
}

// The event joins the stream with a second one, in either direction.

// The _spt forms record an event and wait for one as the plain forms do. To them a null stream is
// the thread's own.
// Source: HIP's manual on the per-thread stream.
HT_SCENARIO(per_thread_event) {
  ht_subject(t, "hip*_spt");
  const scene s = set_scene(t);
  const bool records = ht_axis_either(t, "call", "record", "wait");
  hipStream_t partner = stream_of(t, "non_blocking");
  hipEvent_t event = ht_event(t);
  relay r = relay_new(t);
  ht_gate *other = ht_gate_close(t, s.bystander);
  relay_start(t, &r, records ? s.meant : partner);
  HT_OK(records ? hipEventRecord_spt(event, s.given) : hipEventRecord(event, partner));
  HT_OK(records ? hipStreamWaitEvent(partner, event, 0)
                : hipStreamWaitEvent_spt(s.given, event, 0));
  EXPECT_PENDING(hipStreamQuery(records ? partner : s.meant));
  relay_finish(t, &r, records ? partner : s.meant);
  ht_gate_open(other);
}

// The _spt forms query a stream and wait for it. To them a null stream is the thread's own, which
// waits for no other blocking stream.
// Source: HIP's manual on the per-thread stream.
HT_SCENARIO(per_thread_progress) {
  ht_subject(t, "hip*_spt");
  const scene s = set_scene(t);
  ht_gate *other = ht_gate_close(t, s.bystander);
  if (ht_axis_either(t, "call", "query", "synchronize")) {
    ht_gate *own = ht_gate_close(t, s.meant);
    EXPECT_PENDING(hipStreamQuery_spt(s.given));
    ht_gate_open(own);
    HT_OK(hipStreamSynchronize(s.meant));
    HT_OK(hipStreamQuery_spt(s.given));
  } else {
    ht_gate *own = ht_gate_hold(t, s.meant, HOLD_MILLISECONDS);
    EXPECT_WAITS_FOR(own, hipStreamSynchronize_spt(s.given));
  }
  ht_gate_open(other);
}

// The _spt forms report a stream's flags and priority, and the defaults for a null stream.
// Source: HIP's manual on the per-thread stream.
HT_SCENARIO(per_thread_properties) {
  ht_subject(t, "hip*_spt");
  const bool is_null = ht_axis_either(t, "stream", "null", "background");
  hipStream_t given = is_null ? NULL : stream_of(t, "background");
  if (ht_axis_either(t, "call", "flags", "priority")) {
    unsigned flags = ~0U;
    HT_OK(hipStreamGetFlags_spt(given, &flags));
    HT_EXPECT_EQ(flags, is_null ? hipStreamDefault : hipStreamNonBlocking);
  } else {
    int priority = 12345;
    HT_OK(hipStreamGetPriority_spt(given, &priority));
    HT_EXPECT_EQ(priority, is_null ? 0 : priorities(t).least);
  }
}

static hipStreamCaptureStatus status_by_form(ht_test *t, const scene *s) {
  hipStreamCaptureStatus status = (hipStreamCaptureStatus)99, plain;
  unsigned long long id = 0, plain_id = ~0ULL;
  if (ht_axis_is(t, "call", "is_capturing")) {
    HT_OK(hipStreamIsCapturing_spt(s->given, &status));
  } else if (ht_axis_is(t, "call", "info")) {
    HT_OK(hipStreamGetCaptureInfo_spt(s->given, &status, &id));
    HT_OK(hipStreamGetCaptureInfo(s->meant, &plain, &plain_id));
    if (status == hipStreamCaptureStatusActive) HT_EXPECT_EQ(id, plain_id);
  } else if (ht_axis_is(t, "call", "info_v2")) {
    hipGraph_t graph = NULL, plain_graph = NULL;
    HT_OK(hipStreamGetCaptureInfo_v2_spt(s->given, &status, &id, &graph, NULL, NULL));
    HT_OK(hipStreamGetCaptureInfo_v2(s->meant, &plain, &plain_id, &plain_graph, NULL, NULL));
    if (status == hipStreamCaptureStatusActive) {
      HT_EXPECT_EQ(id, plain_id);
      HT_EXPECT_EQ(graph, plain_graph);
    }
  } else {
    status = capture_status(t, s->meant);
  }
  return status;
}

// One step of a capture uses its form, and the others name the stream.

// The _spt forms begin, describe and end a capture as the plain forms do. To them a null stream is
// the thread's own.
// Source: HIP's manual on the per-thread stream.
HT_SCENARIO(per_thread_capture) {
  ht_subject(t, "hip*_spt");
  HT_AXIS_VALUES(t, "call", "begin", "end", "is_capturing", "info", "info_v2");
  const scene s = set_scene(t);
  const hipStreamCaptureMode mode = hipStreamCaptureModeGlobal;
  ht_buffer *buffer = small_buffer(t, HT_DEVICE);
  hipGraph_t graph = NULL;
  HT_OK(ht_axis_is(t, "call", "begin") ? hipStreamBeginCapture_spt(s.given, mode)
                                       : hipStreamBeginCapture(s.meant, mode));
  HT_EXPECT_EQ(status_by_form(t, &s), hipStreamCaptureStatusActive);
  ht_scribble(t, buffer, s.meant);
  HT_OK(ht_axis_is(t, "call", "end") ? hipStreamEndCapture_spt(s.given, &graph)
                                     : hipStreamEndCapture(s.meant, &graph));
  hipGraphExec_t executable = keep_and_instantiate(t, graph);
  HT_EXPECT_EQ(status_by_form(t, &s), hipStreamCaptureStatusNone);
  HT_EXPECT_UNTOUCHED(buffer);
  HT_OK(hipGraphLaunch(executable, s.meant));
  HT_OK(hipStreamSynchronize(s.meant));
  HT_EXPECT_MODEL(buffer);
}

// The stream is a created one, because a runtime may be unable to use it again after a failed
// capture.

// hipStreamBeginCapture_spt keeps its mode, so only a relaxed capture lets its own thread allocate.
// Source: HIP's manual on the per-thread stream.
HT_SCENARIO(per_thread_capture_mode) {
  hipStream_t stream = stream_of(t, "created");
  const hipStreamCaptureMode mode = ht_capture_mode(t);
  HT_OK(hipStreamBeginCapture_spt(stream, mode));
  HT_BLAMING("hipStreamBeginCapture_spt", ht_expect_capture_mode(t, stream, mode));
}
