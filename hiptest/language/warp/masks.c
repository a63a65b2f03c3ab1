// The source of these promises is HIP's "Warp cross-lane functions".
#include "hiptest/common/hiptest.h"
#include "hiptest/language/warp/lanes.h"

static lane_choice chosen_lanes(ht_test *t) {
  static const char *const CHOICES[] = {"full", "gapped", "divergent", "split"};
  return HT_AXIS_ROW(t, "mask", CHOICES) - CHOICES;
}

// A warp function with a mask works among exactly the lanes in it, for every type that it takes.
// Source: HIP's C++ language extensions, "Warp cross-lane functions".
HT_SCENARIO(masked) {
  expect_lane_function(t, BY_MASK, chosen_lanes(t));
}

// A warp function without a mask works among the lanes that have come to it together.
// Source: HIP's C++ language extensions, "Warp cross-lane functions".
HT_SCENARIO(unmasked) {
  expect_lane_function(t, BY_ACTIVE_LANES, chosen_lanes(t));
}
