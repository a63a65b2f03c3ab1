#include "hiptest/stream/kit/handles.h"

// A stream reports the flags that it was created with. A default stream blocks.
// Source: HIP's header, on hipStreamGetFlags, and parity with CUDA for the null and legacy handles.
HT_SCENARIO(stream_flags) {
  const bool is_non_blocking =
      ht_axis_is(t, "stream", "non_blocking") || ht_axis_is(t, "stream", "background");
  ht_subject(t, is_non_blocking ? "hipStreamCreateWith*,hipStreamGetFlags"
                                : "hipStreamGetFlags,hipStreamCreate*");
  unsigned flags = ~0U;
  HT_OK(hipStreamGetFlags(stream_of(t, ht_axis(t, "stream")), &flags));
  HT_EXPECT_EQ(flags, is_non_blocking ? hipStreamNonBlocking : hipStreamDefault);
}
