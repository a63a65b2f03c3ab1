// The mutations in small_floats.h.
#include "hiptest/faults/kit/fault.h"

HT_DEVICE_FAULT(tiny_fp8_wraps_around,
                "A float near 1e-24 becomes fp8 as if it were 2^64 times as large.");
HT_DEVICE_FAULT(fp8_always_saturates, "A huge float saturates to fp8 without being asked to.");
HT_DEVICE_FAULT(fp8_from_double_rounds_twice, "A double becomes fp8 by way of float.");
HT_DEVICE_FAULT(fp8_pair_swaps_lanes, "A float2 becomes a pair of fp8 in the wrong order.");
HT_DEVICE_FAULT(fp8_denormal_widens_to_zero, "A denormal fp8 becomes a half of zero.");
