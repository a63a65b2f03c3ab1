// What each thread of a warp must get from a function that its group calls together.
#ifndef HIPTEST_LANGUAGE_WARP_LANE_MODEL_H_
#define HIPTEST_LANGUAGE_WARP_LANE_MODEL_H_

#include <stdbool.h>
#include <stddef.h>

#include "hiptest/language/warp/lane_kernels.h"

// The bits that a value of the type has.
uint64_t lane_type_mask(lane_type type);

// A whole number as a value of the type.
uint64_t lane_bits_of(lane_type type, int64_t number);

unsigned nth_lane(uint64_t lanes, unsigned n);

// `warp` holds the tasks of the lane's warp. False if the result is undefined, because the lane
// reads one that takes no part. It does not know LANE_META_RANK.
bool lane_result(const member_work *work, const member_task *warp, unsigned lane,
                 member_result *result);

#endif  // HIPTEST_LANGUAGE_WARP_LANE_MODEL_H_
