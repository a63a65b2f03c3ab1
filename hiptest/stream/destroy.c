// Destroying a stream or an event that queued work still uses.
#include <stdatomic.h>

#include "hiptest/stream/kit/relay.h"

static void count_call(void *calls) {
  ++*(atomic_int *)calls;
}

// The work of a destroyed stream is still done. HIP lets the call wait for that, and under CUDA
// parity it returns at once.
// Source: HIP's header, on hipStreamDestroy, and parity with CUDA for returning at once.
HT_SCENARIO(stream_destroyed_busy) {
  ht_subject(t, "hipStreamDestroy");
  HT_AXIS_VALUES(t, "then", "device_synchronize", "event_synchronize", "returns_at_once");
  const bool must_return = ht_axis_is(t, "then", "returns_at_once");
  ht_buffer *buffer = small_buffer(t, HT_DEVICE);
  atomic_int *calls = ht_alloc(t, 1, sizeof *calls);
  hipEvent_t event = ht_event(t);
  hipStream_t stream = NULL;
  HT_OK(hipStreamCreateWithFlags(&stream, hipStreamNonBlocking));

  ht_gate *gate =
      must_return ? ht_gate_close(t, stream) : ht_gate_hold(t, stream, HOLD_MILLISECONDS);
  HT_OK(hipLaunchHostFunc(stream, count_call, calls));
  ht_scribble(t, buffer, stream);
  HT_OK(hipEventRecord(event, stream));
  HT_OK(hipStreamDestroy(stream));
  if (must_return) ht_gate_open(gate);
  if (ht_axis_is(t, "then", "event_synchronize")) {
    HT_BLAMING("hipStreamDestroy", EXPECT_WAITS_FOR(gate, hipEventSynchronize(event)));
  } else {
    HT_BLAMING("hipStreamDestroy", EXPECT_WAITS_FOR(gate, hipDeviceSynchronize()));
  }
  HT_EXPECT_EQ(*calls, 1);
  HT_EXPECT_MODEL(buffer);
}

// Destroying a pending event returns at once, and a stream that waits for the event goes on
// waiting.
// Source: HIP's header, on hipEventDestroy.
HT_SCENARIO(event_destroyed_pending) {
  hipStream_t first = stream_of(t, "non_blocking"), second = stream_of(t, "background");
  relay r = relay_new(t);
  hipEvent_t event = NULL;
  HT_OK(hipEventCreate(&event));
  relay_start(t, &r, first);
  HT_OK(hipEventRecord(event, first));
  HT_OK(hipStreamWaitEvent(second, event, 0));
  ht_subject(t, "hipEventDestroy");
  HT_OK(hipEventDestroy(event));
  HT_BLAMING("hipEventDestroy", relay_finish(t, &r, second));
}
