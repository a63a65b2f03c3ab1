// Priorities, as HIP's header describes them at hipDeviceGetStreamPriorityRange. Nothing promises
// which of two streams then runs first.
#include <limits.h>

#include "hiptest/stream/kit/relay.h"

enum { UNWRITTEN = 12345 };

static int priority_of(ht_test *t, hipStream_t stream) {
  int priority = UNWRITTEN;
  HT_OK(hipStreamGetPriority(stream, &priority));
  return priority;
}

// In the range of stream priorities a lower number is a greater priority, and the default of 0 lies
// within it. A query may leave out either end.
// Source: HIP's header, on hipDeviceGetStreamPriorityRange, and what CUDA and AMD's runtime both do
// for the default of 0.
HT_SCENARIO(stream_priority_range) {
  ht_subject(t, "hipDeviceGetStreamPriorityRange");
  int least = UNWRITTEN, greatest = UNWRITTEN, alone = UNWRITTEN;
  HT_OK(hipDeviceGetStreamPriorityRange(&least, &greatest));
  HT_EXPECT(greatest <= 0 && 0 <= least && least != UNWRITTEN,
            "the least priority is %d, and the greatest is %d", least, greatest);
  HT_OK(hipDeviceGetStreamPriorityRange(&alone, NULL));
  HT_EXPECT_EQ(alone, least);
  alone = UNWRITTEN;
  HT_OK(hipDeviceGetStreamPriorityRange(NULL, &alone));
  HT_EXPECT_EQ(alone, greatest);
}

// A stream that was given no priority has the priority 0.
// Source: what CUDA and AMD's runtime both do.
HT_SCENARIO(stream_default_priority) {
  ht_subject(t, "hipStreamGetPriority,hipStreamCreate*");
  HT_EXPECT_EQ(priority_of(t, stream_of(t, ht_axis(t, "stream"))), 0);
}

static void expect_priority(ht_test *t, ht_buffer *buffer, int requested, int expected) {
  for (unsigned flags = hipStreamDefault; flags <= hipStreamNonBlocking; flags++) {
    ht_subcase(t, "priority %d, flags %u", requested, flags);
    hipStream_t stream = stream_with(t, flags, requested);
    unsigned kept = ~0U;
    HT_OK(hipStreamGetFlags(stream, &kept));
    HT_EXPECT_EQ(kept, flags);
    HT_EXPECT_EQ(priority_of(t, stream), expected);
    ht_scribble(t, buffer, stream);
    HT_OK(hipStreamSynchronize(stream));
    HT_EXPECT_MODEL(buffer);
  }
}

// A stream keeps its flags and a priority inside the range, and one outside it is clamped.
// Source: HIP's header, on hipStreamCreateWithPriority and hipDeviceGetStreamPriorityRange.
HT_SCENARIO(stream_priority) {
  ht_subject(t, "hipStreamCreateWithPriority,hipStreamGetPriority,hipStreamGetFlags");
  HT_AXIS_VALUES(t, "request", "in_range", "too_great", "too_small");
  const priority_range range = priorities(t);
  ht_buffer *buffer = small_buffer(t, HT_DEVICE);
  if (ht_axis_is(t, "request", "too_great")) {
    expect_priority(t, buffer, range.greatest - 1, range.greatest);
    expect_priority(t, buffer, INT_MIN, range.greatest);
  } else if (ht_axis_is(t, "request", "too_small")) {
    expect_priority(t, buffer, range.least + 1, range.least);
    expect_priority(t, buffer, INT_MAX, range.least);
  } else {
    for (int priority = range.greatest; priority <= range.least; priority++)
      expect_priority(t, buffer, priority, priority);
  }
}
