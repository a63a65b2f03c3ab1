#include "hiptest/stream/kit/relay.h"

// The null stream and every blocking stream wait for each other, with no event to join them. A
// per-thread stream blocks.
// Source: HIP's manual on the default stream, and CUDA's "Stream synchronization behavior".
HT_SCENARIO(streams_in_order) {
  ht_subject(t, "hipStreamCreate*");
  hipStream_t first = stream_of(t, ht_axis(t, "first"));
  hipStream_t second = stream_of(t, ht_axis(t, "second"));
  relay r = relay_new(t);
  relay_start(t, &r, first);
  relay_finish(t, &r, second);
}

// One stream of each pair has the lowest priority, so that the two share no hardware queue.

// Two streams do not wait for each other, unless one is the null stream and the other blocks.
// Source: HIP's manual on the default stream, and CUDA's "Stream synchronization behavior".
HT_SCENARIO(streams_independent) {
  // A stream's flags matter only beside the null stream.
  const bool has_null = ht_axis_is(t, "other", "null") || ht_axis_is(t, "other", "legacy");
  ht_subject(t, has_null ? "hipStreamCreate*" : "hipStreamSynchronize,hipStreamCreate*");
  hipStream_t low = stream_of(t, ht_axis(t, "low")), other = stream_of(t, ht_axis(t, "other"));
  ht_buffer *buffer = small_buffer(t, HT_DEVICE);
  const bool holds_low = ht_axis_either(t, "held", "low", "other");
  hipStream_t running = holds_low ? other : low;
  ht_gate *gate = ht_gate_close(t, holds_low ? low : other);
  ht_scribble(t, buffer, running);
  HT_OK(hipStreamSynchronize(running));
  HT_OK(hipStreamQuery(running));
  ht_gate_open(gate);
  HT_EXPECT_MODEL(buffer);
}

// Waiting for the null stream, or for an event in it, waits for the blocking streams too.
// Source: HIP's header, on hipStreamSynchronize and hipEventElapsedTime.
HT_SCENARIO(null_stream_covers) {
  hipStream_t null = stream_of(t, ht_axis(t, "handle"));
  hipStream_t blocking = stream_of(t, ht_axis(t, "stream"));
  hipEvent_t event = ht_event(t);
  ht_buffer *buffer = small_buffer(t, HT_DEVICE);
  ht_gate *gate = ht_gate_hold(t, blocking, HOLD_MILLISECONDS);
  ht_scribble(t, buffer, blocking);
  if (ht_axis_either(t, "wait", "stream", "event")) {
    ht_subject(t, "hipStreamSynchronize");
    EXPECT_WAITS_FOR(gate, hipStreamSynchronize(null));
  } else {
    ht_subject(t, "hipEventRecord");
    HT_OK(hipEventRecord(event, null));
    EXPECT_WAITS_FOR(gate, hipEventSynchronize(event));
  }
  HT_EXPECT_MODEL(buffer);
}
