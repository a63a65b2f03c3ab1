// Runs a function that lanes call together in blocks of several shapes, and checks every thread.
#ifndef HIPTEST_LANGUAGE_WARP_LANES_H_
#define HIPTEST_LANGUAGE_WARP_LANES_H_

#include "hiptest/common/scenario.h"
#include "hiptest/language/warp/lane_kernels.h"

typedef enum {
  ALL_LANES,     // Those that the warp has.
  GAPPED_LANES,  // Some lanes stay out.
  TWO_BRANCHES,  // Two sets of lanes call the function, each in a branch of its own.
  TWO_MASKS,     // Two sets of lanes make one call, each with its own mask.
} lane_choice;

// The function is the one that the axis "function" names.
void expect_lane_function(ht_test *t, lane_group group, lane_choice choice);

#endif  // HIPTEST_LANGUAGE_WARP_LANES_H_
