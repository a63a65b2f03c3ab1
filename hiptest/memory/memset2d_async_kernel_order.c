#include "hiptest/common/hiptest.h"

enum { SIDE = 256, VALUE = 0x22 };

// Work in one stream runs in order. So a fill lands after the kernel before it, the kernel after it
// reads the fill, and the host waits for none of them.
// Source: HIP's stream semantics.
HT_SCENARIO(memset2d_async_kernel_order) {
  ht_subject(t, "hipMemset2DAsync");
  hipStream_t stream = ht_stream(t, ht_axis(t, "stream"));
  HT_FOR_EACH_PLACEMENT(placement) {
    // AMD's pitch leaves rows of SIDE bytes no padding to check.
    const size_t width = placement == HT_GUARDED ? SIDE - 4 : SIDE;
    ht_buffer *plane = ht_buffer_2d(t, HT_DEVICE, placement, width, SIDE);
    ht_buffer *seen_after = ht_buffer_2d(t, HT_DEVICE, placement, width, SIDE);
    for (size_t round = 0; round < ht_budget_from(t, 2, 100, 100); round++) {
      ht_subcase(t, "round %zu", round);
      ht_renoise(plane);
      ht_renoise(seen_after);

      ht_gate *gate = ht_gate_close(t, stream);
      ht_scribble(t, plane, stream);
      HT_OK(hipMemset2DAsync(plane->ptr, plane->pitch, VALUE, width, SIDE, stream));
      ht_model_fill(ht_whole(plane), VALUE);
      ht_snapshot(t, seen_after, plane, stream);
      HT_EXPECT_UNTOUCHED(plane);  // Work that jumps the queue shows here.
      ht_gate_open(gate);
      HT_OK(hipStreamSynchronize(stream));

      HT_EXPECT_MODEL(plane);
      HT_EXPECT_MODEL(seen_after);
    }
  }
}
