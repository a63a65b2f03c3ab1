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
