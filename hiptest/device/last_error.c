// The last error of a thread (HIP's header, on hipGetLastError and hipPeekAtLastError).
#include "hiptest/device/plain.h"

static hipError_t fail_to_choose(ht_test *t) {
  hipError_t status;
  HT_BLAMING("hipSetDevice", status = HT_REFUSED(hipSetDevice(-1)));
  return status;
}

static hipError_t fail_to_allocate(ht_test *t) {
  hipError_t status;
  HT_BLAMING("hipMalloc", status = HT_REFUSED(hipMalloc(NULL, 64)));
  return status;
}

static hipError_t fail_to_launch(ht_test *t) {
  return HT_REFUSED(launch_census(NULL, 0, NULL));
}

static hipError_t fail_to_make_event(ht_test *t) {
  hipEvent_t event = NULL;
  return HT_REFUSED(hipEventCreateWithFlags(&event, 1U << 12));
}

static hipError_t fail_to_make_stream(ht_test *t) {
  return HT_REFUSED(hipStreamCreateWithFlags(&(hipStream_t){NULL}, 1U << 12));
}

static hipError_t fail_to_make_graph(ht_test *t) {
  return HT_REFUSED(hipGraphCreate(&(hipGraph_t){NULL}, 1U << 12));
}

// A refusal becomes the last error. Peeking leaves it, and getting it clears it.
// Source: HIP's header, on hipGetLastError and hipPeekAtLastError.
HT_SCENARIO(last_error) {
  static const struct {
    const char *name;
    hipError_t (*fail)(ht_test *t);
    const char *function;
  } FAILURES[] = {{"device", fail_to_choose, "hipSetDevice"},
                  {"allocation", fail_to_allocate, "hipMalloc"},
                  {"launch", fail_to_launch, "hipLaunchKernel"},
                  {"event", fail_to_make_event, "hipEventCreateWithFlags"},
                  {"stream", fail_to_make_stream, "hipStreamCreateWithFlags"},
                  {"graph", fail_to_make_graph, "hipGraphCreate"}};
  const __typeof__(*FAILURES) *failure = HT_AXIS_ROW(t, "of", FAILURES);
  ht_subject(t, "%s,hipPeekAtLastError", failure->function);
  const hipError_t status = failure->fail(t);
  HT_STATUS(hipPeekAtLastError(), status);
  ht_subject(t, "hipPeekAtLastError");
  HT_STATUS(hipPeekAtLastError(), status);
  ht_subject(t, "hipGetLastError,hipPeekAtLastError");
  HT_STATUS(hipGetLastError(), status);
  HT_BLAMING("hipGetLastError", HT_OK(hipPeekAtLastError()));
  HT_OK(hipGetLastError());
}

// After two calls have failed, the last error is the status of the later one.
// Source: HIP's header, on hipGetLastError.
HT_SCENARIO(last_error_is_the_newest) {
  ht_subject(t, "hipGetLastError");
  const hipError_t older = fail_to_choose(t), newer = fail_to_allocate(t);
  HT_EXPECT(older != newer, "both calls gave the status %d", (int)older);
  HT_STATUS(hipGetLastError(), newer);
  HT_OK(hipGetLastError());
}

static void fail_on_own_thread(ht_test *t, size_t index, void *unused) {
  (void)index, (void)unused;
  HT_OK(hipGetLastError());
  const hipError_t status = fail_to_allocate(t);
  HT_STATUS(hipPeekAtLastError(), status);
}

// A thread neither sees, clears nor replaces another's error.
// Source: HIP's header, on hipGetLastError.
HT_SCENARIO(last_error_is_per_thread) {
  ht_subject(t, "hipGetLastError,hipPeekAtLastError");
  const hipError_t own = fail_to_choose(t);
  ht_threads(t, 2, fail_on_own_thread, NULL);
  HT_STATUS(hipGetLastError(), own);
}

// From HIP 7.0, as in CUDA, a later call that does not fail leaves the last error as it was.
// hipErrorNotReady is no failure.
// Source: AMD's page "HIP API 7.0 changes".
HT_SCENARIO(last_error_outlives) {
  HT_AXIS_VALUES(t, "call", "synchronize", "set_device", "work", "not_ready");
  ht_subject(t, ht_axis_is(t, "call", "synchronize")  ? "hipDeviceSynchronize"
                : ht_axis_is(t, "call", "set_device") ? "hipSetDevice"
                : ht_axis_is(t, "call", "work")       ? "hipLaunchKernel,hipMalloc,hipMemcpyAsync"
                                                      : "hipStreamQuery,hipEventQuery");
  hipStream_t stream = ht_stream(t, "created");
  hipEvent_t event = ht_event(t);
  ht_gate *gate = ht_axis_is(t, "call", "not_ready") ? ht_gate_close(t, stream) : NULL;
  if (gate) HT_SETUP(hipEventRecord(event, stream));
  const hipError_t due = gate && !ht_launches_block(t) ? hipErrorNotReady : hipSuccess;
  const hipError_t status = fail_to_choose(t);
  if (ht_axis_is(t, "call", "synchronize")) HT_OK(hipDeviceSynchronize());
  if (ht_axis_is(t, "call", "set_device")) HT_OK(hipSetDevice(ht_device(t, 0)));
  if (ht_axis_is(t, "call", "work")) expect_plain_work(t);
  if (gate) HT_STATUS(hipStreamQuery(stream), due, hipErrorNotReady);
  if (gate) HT_STATUS(hipEventQuery(event), due, hipErrorNotReady);
  HT_STATUS(hipGetLastError(), status);
  if (gate) ht_gate_open(gate);
}

// hipExtGetLastError keeps the rule from before HIP 7.0, and gives the status of the last call,
// even a success.
// Source: AMD's page "HIP API 7.0 changes".
HT_SCENARIO(last_status) {
  ht_subject(t, "hipExtGetLastError");
  const hipError_t status = fail_to_choose(t);
  HT_STATUS(hipExtGetLastError(), status);
  HT_BLAMING("hipExtGetLastError", HT_OK(hipExtGetLastError()));
  fail_to_choose(t);
  HT_OK(hipDeviceSynchronize());
  HT_BLAMING("hipExtGetLastError", HT_OK(hipExtGetLastError()));
}
