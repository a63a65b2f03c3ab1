// What every verdict rests on. If these fail on a device, the others mean nothing there.
#include "hiptest/common/hiptest.h"

// The harness sees what a kernel wrote, and a kernel sees what the harness wrote.
// Source: what every other scenario of hiptest relies on.
HT_SCENARIO(read_back) {
  const size_t depth = ht_budget_from(t, 3, 70, 70);
  HT_FOR_EACH_PLACEMENT(placement) {
    ht_buffer *written = ht_buffer_3d(t, HT_DEVICE, placement, 1001, 33, depth);
    ht_buffer *copied = ht_buffer_3d(t, HT_DEVICE, placement, 1001, 33, depth);
    HT_EXPECT_MODEL(written);
    ht_snapshot(t, copied, written, NULL);
    ht_scribble(t, written, NULL);
    HT_OK(hipStreamSynchronize(NULL));
    HT_EXPECT_MODEL(written);
    HT_EXPECT_MODEL(copied);
  }
}

// The scenario of this name in hiptest/memory says more.

// A launch returns before its kernel has run.
// Source: HIP's "Asynchronous concurrent execution".
HT_SCENARIO(launch_returns_at_once) {
  ht_expect_launches_return(HT_HERE);
}

// A closed gate holds its stream, and the harness can still read, and would see an early write.
// Source: what every other scenario of hiptest relies on.
HT_SCENARIO(gate_holds) {
  if (ht_launches_block(t)) ht_skip(t, "launches block, so no gate can hold a stream");
  hipStream_t stream = ht_stream(t, ht_axis(t, "stream"));
  hipStream_t other = ht_stream(t, "background");
  ht_buffer *held = ht_buffer_1d(t, HT_DEVICE, HT_GUARDED, 4096);
  ht_buffer *not_held = ht_buffer_1d(t, HT_DEVICE, HT_GUARDED, 4096);

  ht_gate *gate = ht_gate_close(t, stream);
  ht_scribble(t, not_held, other);
  HT_OK(hipStreamSynchronize(other));
  ht_scribble(t, held, stream);
  HT_EXPECT_MODEL(not_held);
  HT_EXPECT_UNTOUCHED(held);
  HT_STATUS(hipStreamQuery(stream), hipErrorNotReady);
  ht_gate_open(gate);
  HT_OK(hipStreamSynchronize(stream));
  HT_EXPECT_MODEL(held);
}
