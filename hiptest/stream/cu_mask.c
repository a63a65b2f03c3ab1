// Streams that may use only some compute units (HIP's header). Nothing says which unit a bit stands
// for, so where a kernel runs is not checked.
#include "hiptest/stream/kit/relay.h"

// It has room for one word more than the device needs.
static uint32_t *mask_of(ht_test *t, size_t words, size_t first, size_t end) {
  uint32_t *mask = ht_alloc(t, words + 1, sizeof *mask);
  for (size_t unit = first; unit < end; unit++) mask[unit / 32] |= 1U << unit % 32;
  return mask;
}

static void expect_mask(ht_test *t, hipStream_t stream, size_t words, const uint32_t *expected) {
  uint32_t *mask = ht_alloc(t, words + 1, sizeof *mask);
  for (size_t i = 0; i <= words; i++) mask[i] = ~expected[i];
  HT_OK(hipExtStreamGetCUMask(stream, (uint32_t)words, mask));
  HT_EXPECT_BYTES(mask, expected, words * sizeof *mask);
  HT_EXPECT_HOLDS(mask[words], ~expected[words]);
}

// A stream reports its mask of compute units, without the bits beyond the device, and runs work in
// order.
// Source: HIP's header, on hipExtStreamCreateWithCUMask and hipExtStreamGetCUMask.
HT_SCENARIO(stream_cu_mask) {
  ht_subject(t, "hipExtStreamCreateWithCUMask,hipExtStreamGetCUMask");
  HT_AXIS_VALUES(t, "mask", "none", "all", "lower_half", "upper_half", "too_long");
  const size_t units = (size_t)ht_attribute(t, hipDeviceAttributeMultiprocessorCount);
  const size_t words = (units + 31) / 32;
  const size_t first = ht_axis_is(t, "mask", "upper_half") ? units / 2 : 0;
  const size_t end = ht_axis_is(t, "mask", "lower_half") ? (units + 1) / 2 : units;
  const uint32_t *expected = mask_of(t, words, first, end);
  hipStream_t stream = NULL;
  if (ht_axis_is(t, "mask", "none")) {
    expect_mask(t, NULL, words, expected);
    expect_mask(t, hipStreamPerThread, words, expected);
    HT_OK(hipStreamCreate(&stream));
  } else if (ht_axis_is(t, "mask", "too_long")) {
    HT_OK(hipExtStreamCreateWithCUMask(&stream, words + 1, mask_of(t, words, 0, 32 * (words + 1))));
  } else {
    HT_OK(hipExtStreamCreateWithCUMask(&stream, words, expected));
  }
  expect_mask(t, ht_own_stream(t, stream), words, expected);
  relay r = relay_new(t);
  relay_start(t, &r, stream);
  relay_finish(t, &r, stream);
}
