#include <time.h>

#include "hiptest/common/sampling.h"
#include "hiptest/common/tests/trial.h"

CHECK_FAILS(blocking_call_misses_the_deadline,
            "behind a closed gate for 3 s, in or after hipStreamSynchronize") {
  hipStream_t stream = ht_stream(t, "created");
  ht_gate *gate = ht_gate_close(t, stream);
  HT_OK(hipStreamSynchronize(stream));
  ht_gate_open(gate);
}

CHECK_FAILS(work_on_another_stream_shows, "was written too early") {
  ht_buffer *buffer = ht_buffer_1d(t, HT_DEVICE, HT_GUARDED, 64);
  hipStream_t other = ht_stream(t, "background");
  ht_gate_close(t, ht_stream(t, "created"));
  ht_scribble(t, buffer, other);
  HT_OK(hipStreamSynchronize(other));
  HT_EXPECT_UNTOUCHED(buffer);
}

PASSES(held_gate_opens_by_itself) {
  hipStream_t stream = ht_stream(t, "created");
  ht_gate *gate = ht_gate_hold(t, stream, 5);
  HT_OK(hipStreamSynchronize(stream));
  HT_EXPECT(ht_gate_is_open(gate), "the stream ran past a closed gate");
}

PASSES(launches_of_a_sound_runtime_return) {
  ht_expect_launches_return(HT_HERE);
}

UNIT_TEST(time_scale_multiplies_the_deadline) {
  ASSERT_CHECK_FAILS(
      run_request(blocking_call_misses_the_deadline_body, (ht_request){.time_scale = 0.01}),
      "behind a closed gate for 0.03 s");
}

static void stand_at_a_breakpoint(ht_test *t) {
  ht_gate *gate = ht_gate_close(t, ht_stream(t, "created"));
  nanosleep(&(struct timespec){.tv_nsec = 100000000}, NULL);
  ht_gate_open(gate);
}

UNIT_TEST(a_gate_waits_for_a_debugger) {
  ASSERT_PASSES(run_request(stand_at_a_breakpoint,
                            (ht_request){.time_scale = 0.01, .needs = TRIAL_NEEDS ",debugger"}));
}

PASSES(reading_back_passes_a_copy_that_is_held) {
  hipStream_t stream = ht_stream(t, "non_blocking");
  ht_buffer *device = ht_buffer_1d(t, HT_DEVICE, HT_GUARDED, 1001);
  ht_buffer *other = ht_buffer_1d(t, HT_DEVICE, HT_GUARDED, 1001);
  ht_buffer *host = ht_buffer_1d(t, HT_PINNED, HT_GUARDED, 1001);
  ht_gate *gate = ht_gate_close(t, stream);
  HT_OK(hipMemcpyAsync(device->ptr, host->host, 1001, hipMemcpyHostToDevice, stream));
  ht_model_copy(ht_whole(device), ht_whole(host));
  HT_EXPECT_UNTOUCHED(device);
  ht_renoise(other);
  ht_gate_open(gate);
  HT_OK(hipStreamSynchronize(stream));
  HT_EXPECT_MODEL(device);
  HT_EXPECT_MODEL(other);
}

PASSES(gates_open_apart) {
  hipStream_t first = ht_stream(t, "background"), second = ht_stream(t, "non_blocking");
  ht_gate *first_gate = ht_gate_close(t, first);
  for (int i = 0; i < 40; i++) {
    ht_gate_open(ht_gate_close(t, second));
    HT_OK(hipStreamSynchronize(second));
  }
  HT_STATUS(hipStreamQuery(first), hipErrorNotReady);
  ht_gate_open(first_gate);
}

CANNOT_RUN(too_many_gates, "16 gates can be closed at once at most") {
  for (int i = 0; i < 17; i++) ht_gate_close(t, NULL);
}

// At this scale a moment is 0.1 s and the limit 1 s, which no pause of the host comes near.
enum { SLOW = 1000 };
static double seconds_a_call, seconds_held;

static void wait_behind_a_paced_gate(ht_test *t) {
  hipStream_t stream = ht_stream(t, "created");
  ht_gate *gate = ht_gate_hold_each_call(t, stream, seconds_a_call);
  const double start = ht_now();
  ht_gate_renew(gate);
  HT_OK(hipStreamSynchronize(stream));
  seconds_held = ht_now() - start;
  HT_EXPECT(ht_gate_seconds_open(gate) > 0, "the stream ran past a closed gate");
}

UNIT_TEST(paced_gate_holds_a_call_for_longer_than_it_takes) {
  static const struct {
    double seconds_a_call, least;
    ht_effort effort;
  } CASES[] = {{0.05, 0.3, 0}, {0, 1, 0}, {0.05, 1, HT_EFFORT_FULL}};
  for (size_t i = 0; i < HT_COUNT(CASES); i++) {
    seconds_a_call = CASES[i].seconds_a_call;
    ASSERT_PASSES(run_request(wait_behind_a_paced_gate,
                              (ht_request){.time_scale = SLOW, .effort = CASES[i].effort}));
    ASSERT(seconds_held >= CASES[i].least);
  }
}

static void keep_renewing(ht_test *t) {
  ht_gate *gate = ht_gate_hold_each_call(t, ht_stream(t, "created"), 0);
  for (int i = 0; i < 12; i++) {
    ht_gate_renew(gate);
    ht_gate_wait_a_moment(HT_HERE);
  }
  HT_EXPECT(!ht_gate_is_open(gate), "the gate opened while calls kept returning");
}

UNIT_TEST(paced_gate_stays_closed_while_calls_return) {
  ASSERT_PASSES(run_request(keep_renewing, (ht_request){.time_scale = SLOW}));
}
