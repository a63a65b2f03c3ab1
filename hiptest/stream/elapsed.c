// The time between two events, in milliseconds (HIP's header). No check depends on how fast the
// device or the host is.
#include "hiptest/common/sampling.h"
#include "hiptest/stream/kit/relay.h"

// For the difference between two clocks, and for their resolution.
static const double DRIFT = 0.05, RESOLUTION = 0.05;

static double now(void) {
  return ht_now() * 1e3;
}

static double elapsed(ht_test *t, hipEvent_t start, hipEvent_t stop) {
  float milliseconds = -1;
  HT_OK(hipEventElapsedTime(&milliseconds, start, stop));
  return milliseconds;
}

// The host brackets both events. Each is stamped when its stream reaches it, so the time includes a
// gate that opens well after the last record was made.

// An event is stamped when its stream reaches it, and the time between two agrees with the host's
// clock within 5% and 0.05 ms.
// Source: HIP's header, on hipEventElapsedTime. The tolerance is hiptest's own.
HT_SCENARIO(event_elapsed_time) {
  ht_subject(t, "hipEventElapsedTime,hipEventRecord");
  const bool has_two = ht_axis_is(t, "stream", "two");
  hipStream_t first = stream_of(t, has_two ? "non_blocking" : ht_axis(t, "stream"));
  hipStream_t second = has_two ? stream_of(t, "non_blocking") : first;
  hipEvent_t start = event_of(t, ht_axis(t, "flags")), stop = event_of(t, ht_axis(t, "flags"));
  (void)ht_launches_block(t);  // Its first answer takes time, which would widen the bracket.

  const double before_start = now();
  HT_OK(hipEventRecord(start, first));
  HT_OK(hipEventSynchronize(start));
  const double after_start = now();
  ht_gate *gate = ht_gate_close(t, second);
  double before_stop = now();
  HT_OK(hipEventRecord(stop, second));
  sleep_milliseconds(10);
  if (!ht_launches_block(t)) before_stop = now();
  ht_gate_open(gate);
  HT_OK(hipEventSynchronize(stop));
  const double least = before_stop - after_start, most = now() - before_start;

  const double time = elapsed(t, start, stop);
  HT_EXPECT(time >= least * (1 - DRIFT) - RESOLUTION && time <= most * (1 + DRIFT) + RESOLUTION,
            "the events are %g ms apart, and by the host's clock between %g and %g ms", time, least,
            most);
}

// Times between events around very little work are never negative, add up, and are finer than a
// millisecond.
// Source: HIP's header, on hipEventElapsedTime.
HT_SCENARIO(event_short_times) {
  ht_subject(t, "hipEventElapsedTime,hipEventRecord");
  hipStream_t stream = stream_of(t, ht_axis(t, "stream"));
  hipEvent_t start = ht_event(t), middle = ht_event(t), stop = ht_event(t);
  ht_buffer *buffer = small_buffer(t, HT_DEVICE);
  bool has_fraction = false;
  for (size_t round = 0; round < ht_budget_from(t, 10, 200, 5000); round++) {
    ht_subcase(t, "round %zu", round);
    HT_OK(hipEventRecord(start, stream));
    ht_scribble(t, buffer, stream);
    HT_OK(hipEventRecord(middle, stream));
    HT_OK(hipEventRecord(stop, stream));
    HT_OK(hipStreamSynchronize(stream));
    const double work = elapsed(t, start, middle), idle = elapsed(t, middle, stop);
    const double whole = elapsed(t, start, stop);
    HT_EXPECT(work >= 0 && idle >= 0, "a kernel took %g ms, and no work took %g ms", work, idle);
    HT_EXPECT(work + idle >= whole - RESOLUTION && work + idle <= whole + RESOLUTION,
              "%g ms and %g ms add up to %g ms", work, idle, whole);
    has_fraction |= whole != (double)(long)whole;
  }
  HT_EXPECT(has_fraction, "every time was a whole number of milliseconds");
  HT_EXPECT_MODEL(buffer);
}

// hipEventElapsedTime gives no time unless both events are timed, recorded and done.
// Source: HIP's header, on hipEventElapsedTime, and what CUDA and AMD's runtime both do for an
// untimed event.
HT_SCENARIO(event_time_unknown) {
  ht_subject(t, "hipEventElapsedTime,hipEventCreateWithFlags");
  HT_AXIS_VALUES(t, "state", "unrecorded", "untimed", "pending");
  hipStream_t stream = stream_of(t, "non_blocking");
  hipEvent_t good = ht_event(t);
  hipEvent_t bad = event_of(t, ht_axis_is(t, "state", "untimed") ? "disable_timing" : "default");
  const bool is_start = ht_axis_either(t, "event", "start", "stop");
  hipEvent_t start = is_start ? bad : good, stop = is_start ? good : bad;
  HT_OK(hipEventRecord(good, stream));
  if (ht_axis_is(t, "state", "untimed")) HT_OK(hipEventRecord(bad, stream));
  HT_OK(hipStreamSynchronize(stream));
  float time;
  if (!ht_axis_is(t, "state", "pending")) {
    HT_STATUS(hipEventElapsedTime(&time, start, stop), hipErrorInvalidHandle);
    return;
  }
  if (ht_launches_block(t)) ht_skip(t, "launches block, so no gate can keep an event pending");
  ht_gate *gate = ht_gate_close(t, stream);
  HT_OK(hipEventRecord(bad, stream));
  HT_STATUS(hipEventElapsedTime(&time, start, stop), hipErrorNotReady);
  ht_gate_open(gate);
}
