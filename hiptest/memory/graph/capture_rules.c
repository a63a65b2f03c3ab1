// What a capture forbids, and what is left when one breaks. The rules are from CUDA's programming
// guide and its documentation of cudaThreadExchangeStreamCaptureMode, which HIP follows.
#include "hiptest/memory/graph/writer.h"

typedef struct {
  const char *name;
  hipStreamCaptureMode mode;
} named_mode;

static const named_mode MODES[] = {{"global", hipStreamCaptureModeGlobal},
                                   {"thread_local", hipStreamCaptureModeThreadLocal},
                                   {"relaxed", hipStreamCaptureModeRelaxed}};

static hipStreamCaptureMode mode_of(ht_test *t, const char *axis) {
  return HT_AXIS_ROW(t, axis, MODES)->mode;
}

// A blocking stream that is capturing one step.
typedef struct {
  hipStream_t stream;
  writer *step;
  hipEvent_t outside;  // Recorded before the capture.
  hipEvent_t inside;
  hipStream_t other;
  hipError_t status;  // Of a call on another thread.
  const char *call;   // The one that gave the status.
} scene;

static scene begin(ht_test *t, hipStreamCaptureMode mode) {
  const scene s = {ht_stream(t, "created"),
                   writer_new(t, "kernel"),
                   ht_event(t),
                   ht_event(t),
                   ht_stream(t, "non_blocking"),
                   hipSuccess,
                   ""};
  HT_SETUP(hipEventRecord(s.outside, s.other));
  HT_SETUP(hipStreamSynchronize(s.other));
  HT_OK(hipStreamBeginCapture(s.stream, mode));
  HT_OK(writer_put(s.step, 1, (ht_target){.verb = HT_QUEUE, .stream = s.stream}));
  HT_OK(hipEventRecord(s.inside, s.stream));
  return s;
}

static void expect_status(ht_test *t, hipStream_t stream, hipStreamCaptureStatus expected) {
  const hipStreamCaptureStatus unwritten = (hipStreamCaptureStatus)99;
  hipStreamCaptureStatus status = unwritten;
  HT_OK(hipStreamIsCapturing(stream, &status));
  HT_EXPECT_EQ(status, expected);
  status = unwritten;
  HT_OK(hipStreamGetCaptureInfo(stream, &status, &(unsigned long long){0}));
  HT_BLAMING("hipStreamGetCaptureInfo", HT_EXPECT_EQ(status, expected));
}

static void expect_capture_survives(ht_test *t, const scene *s) {
  expect_status(t, s->stream, hipStreamCaptureStatusActive);
  hipGraph_t graph;
  HT_OK(hipStreamEndCapture(s->stream, &graph));
  hipGraphExec_t executable = instantiate(t, graph);
  EXPECT_LAUNCH_GIVES(executable, s->step->cell, 1);
  destroy(t, executable, graph);
}

// The stream can work and capture again.
static void expect_stream_recovers(ht_test *t, const scene *s) {
  expect_status(t, s->stream, hipStreamCaptureStatusNone);
  HT_OK(writer_put(s->step, 2, (ht_target){.verb = HT_QUEUE, .stream = s->stream}));
  HT_OK(hipStreamSynchronize(s->stream));
  EXPECT_NUMBER(s->step->cell, 2);
  hipGraph_t graph = writer_capture(t, s->step, 3, s->stream);
  hipGraphExec_t executable = instantiate(t, graph);
  EXPECT_LAUNCH_GIVES(executable, s->step->cell, 3);
  destroy(t, executable, graph);
}

static void expect_nothing_ran(ht_test *t, const scene *s) {
  HT_OK(hipDeviceSynchronize());
  EXPECT_NUMBER(s->step->cell, 0);
  HT_EXPECT_MODEL(s->step->digits);
}

static void expect_capture_is_lost(ht_test *t, const scene *s) {
  expect_status(t, s->stream, hipStreamCaptureStatusInvalidated);
  // The capture is known to be invalid, so each later call answers for itself.
  ht_subject(t, "hipMemsetAsync");
  HT_STATUS(hipMemsetAsync(s->step->digits->ptr, 0, 4, s->stream),
            hipErrorStreamCaptureInvalidated);
  ht_subject(t, "hipStreamEndCapture");
  hipGraph_t graph = NULL;
  HT_STATUS(hipStreamEndCapture(s->stream, &graph), hipErrorStreamCaptureInvalidated);
  HT_EXPECT(graph == NULL, "an invalidated capture gave a graph");
  ht_subject(t, "hipStreamEndCapture,hipMemsetAsync");
  expect_nothing_ran(t, s);
}

static void make_forbidden_call(ht_test *t, const scene *s) {
  void *device = s->step->digits->ptr, *host = s->step->cell->host;
  HT_AXIS_VALUES(t, "call", "stream_synchronize", "stream_query", "device_synchronize",
                 "event_query", "outside_event_wait", "copy", "null_stream_fill");
  if (ht_axis_is(t, "call", "stream_synchronize")) {
    HT_STATUS(hipStreamSynchronize(s->stream), hipErrorStreamCaptureUnsupported);
  } else if (ht_axis_is(t, "call", "stream_query")) {
    HT_STATUS(hipStreamQuery(s->stream), hipErrorStreamCaptureUnsupported);
  } else if (ht_axis_is(t, "call", "device_synchronize")) {
    HT_STATUS(hipDeviceSynchronize(), hipErrorStreamCaptureUnsupported);
  } else if (ht_axis_is(t, "call", "event_query")) {
    HT_STATUS(hipEventQuery(s->inside), hipErrorCapturedEvent, hipErrorStreamCaptureUnsupported);
  } else if (ht_axis_is(t, "call", "outside_event_wait")) {
    HT_STATUS(hipStreamWaitEvent(s->stream, s->outside, 0), hipErrorStreamCaptureIsolation);
  } else if (ht_axis_is(t, "call", "copy")) {
    HT_STATUS(hipMemcpy(host, device, 4, hipMemcpyDeviceToHost), hipErrorStreamCaptureImplicit);
  } else {
    HT_STATUS(hipMemsetAsync(device, 0xff, 4, NULL), hipErrorStreamCaptureImplicit);
  }
}

// In every mode, a capture forbids waiting for its stream or its device, querying its stream or its
// events, waiting for an outside event and using the null stream. The call is refused, and
// invalidates the capture.
// Source: CUDA's programming guide, on stream capture, which HIP follows.
HT_SCENARIO(capture_forbids) {
  const scene s = begin(t, mode_of(t, "mode"));
  make_forbidden_call(t, &s);
  ht_subject(t, "%s", ht_last_scenario_call());
  expect_capture_is_lost(t, &s);
}

static void make_unsafe_call(ht_test *t, size_t thread, void *shared) {
  (void)thread;
  scene *s = shared;
  hipStreamCaptureMode mode = mode_of(t, "caller");
  HT_OK(hipThreadExchangeStreamCaptureMode(&mode));
  HT_EXPECT_EQ(mode, hipStreamCaptureModeGlobal);
  if (ht_axis_either(t, "call", "malloc", "events")) {
    void *memory;
    s->status = hipMalloc(&memory, 64);
    s->call = "hipMalloc";
    if (s->status == hipSuccess) HT_OK(hipFree(memory));
  } else {
    s->status = hipEventQuery(s->outside);
    s->call = s->status == hipSuccess ? "hipEventSynchronize" : "hipEventQuery";
    if (s->status == hipSuccess) s->status = hipEventSynchronize(s->outside);
  }
  HT_OK(hipThreadExchangeStreamCaptureMode(&mode));
  HT_EXPECT_EQ(mode, mode_of(t, "caller"));
}

// A call that a graph could not replay, such as hipMalloc, is refused during its own thread's
// capture unless either mode is relaxed. During another thread's capture it is refused only if both
// modes are global.
// Source: CUDA's documentation of cudaThreadExchangeStreamCaptureMode, which HIP follows.
HT_SCENARIO(capture_modes) {
  ht_subject(t, "hipThreadExchangeStreamCaptureMode");
  const hipStreamCaptureMode capture = mode_of(t, "mode"), caller = mode_of(t, "caller");
  const bool is_own_thread = ht_axis_either(t, "thread", "own", "other");
  const bool is_forbidden =
      is_own_thread
          ? capture != hipStreamCaptureModeRelaxed && caller != hipStreamCaptureModeRelaxed
          : capture == hipStreamCaptureModeGlobal && caller == hipStreamCaptureModeGlobal;
  scene s = begin(t, capture);
  if (is_own_thread) {
    make_unsafe_call(t, 0, &s);
  } else {
    ht_threads(t, 1, make_unsafe_call, &s);
  }
  // The function that set the laxer mode is the one that permits the call.
  const char *judge = caller > capture                        ? "hipThreadExchangeStreamCaptureMode"
                      : capture != hipStreamCaptureModeGlobal ? "hipStreamBeginCapture"
                                                              : s.call;
  ht_subject(t, "%s,%s", judge, s.call);
  HT_BLAMING(
      is_forbidden ? NULL : judge,
      HT_STATUS_OF(s.call, s.status, is_forbidden ? hipErrorStreamCaptureUnsupported : hipSuccess));
  (is_forbidden ? expect_capture_is_lost : expect_capture_survives)(t, &s);
}

static void leave_a_branch_unjoined(ht_test *t, const scene *s) {
  ht_subject(t, "hipStreamWaitEvent,hipStreamIsCapturing");
  HT_OK(hipStreamWaitEvent(s->other, s->inside, 0));
  expect_status(t, s->other, hipStreamCaptureStatusActive);
  HT_OK(writer_put(s->step, 4, (ht_target){.verb = HT_QUEUE, .stream = s->other}));
}

// The other families judge the statuses.

// Ending a capture that has failed leaves an ordinary stream, which can work and capture again.
// Source: CUDA's programming guide, on stream capture, which HIP follows.
HT_SCENARIO(capture_recovers) {
  HT_AXIS_VALUES(t, "cause", "unsafe_call", "wait", "null_stream", "unjoined");
  for (const named_mode *mode = MODES; mode < MODES + HT_COUNT(MODES); mode++) {
    const bool is_unsafe_call = ht_axis_is(t, "cause", "unsafe_call");
    if (is_unsafe_call && mode->mode == hipStreamCaptureModeRelaxed) continue;
    ht_variant(t, "%s mode", mode->name);
    const scene s = begin(t, mode->mode);
    ht_buffer *digits = s.step->digits;
    ht_subject(t, "%s", "");  // A call that is not refused answers for itself.
    if (is_unsafe_call) {
      HT_REFUSED(hipMalloc(&(void *){NULL}, 64));
    } else if (ht_axis_is(t, "cause", "wait")) {
      HT_REFUSED(hipStreamSynchronize(s.stream));
    } else if (ht_axis_is(t, "cause", "null_stream")) {
      HT_REFUSED(hipMemset3D(ht_box_pitched(ht_whole(digits)), 0, make_hipExtent(4, 1, 1)));
    } else {
      leave_a_branch_unjoined(t, &s);
    }
    ht_subject(t, "hipStreamEndCapture,%s", ht_last_scenario_call());
    HT_REFUSED(hipStreamEndCapture(s.stream, &(hipGraph_t){NULL}));
    HT_BLAMING("hipStreamEndCapture", expect_stream_recovers(t, &s));
  }
}

// A capture cannot begin twice, begin in an unknown mode, end without having begun or end with a
// branch unjoined.
// Source: CUDA's programming guide, on stream capture, which HIP follows.
HT_SCENARIO(capture_misuse) {
  HT_AXIS_VALUES(t, "mistake", "unjoined", "begin_twice", "unknown_mode", "end_unbegun");
  const scene s = begin(t, hipStreamCaptureModeGlobal);
  hipGraph_t graph = NULL;
  if (ht_axis_is(t, "mistake", "unjoined")) {
    leave_a_branch_unjoined(t, &s);
    ht_subject(t, "hipStreamEndCapture");
    HT_STATUS(hipStreamEndCapture(s.stream, &graph), hipErrorStreamCaptureUnjoined);
    expect_nothing_ran(t, &s);
    return;
  }
  if (ht_axis_is(t, "mistake", "begin_twice")) {
    HT_STATUS(hipStreamBeginCapture(s.stream, hipStreamCaptureModeGlobal), hipErrorIllegalState,
              hipErrorInvalidValue);
  } else if (ht_axis_is(t, "mistake", "unknown_mode")) {
    HT_STATUS(hipStreamBeginCapture(s.other, (hipStreamCaptureMode)7), hipErrorInvalidValue);
  } else {
    HT_STATUS(hipStreamEndCapture(s.other, &graph), hipErrorIllegalState, hipErrorInvalidValue);
  }
  HT_BLAMING(ht_last_scenario_call(), expect_capture_survives(t, &s));
}
