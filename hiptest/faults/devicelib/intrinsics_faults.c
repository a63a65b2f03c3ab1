// The mutations in intrinsics.h.
#include "hiptest/faults/kit/fault.h"

HT_DEVICE_FAULT(halving_add_gives_truth_value, "__hadd of integers gives 1 for a negative sum.");
HT_DEVICE_FAULT(halving_add_overflows, "__rhadd adds in 32 bits.");
HT_DEVICE_FAULT(clz_of_zero_is_31, "__clz of zero is 31.");
HT_DEVICE_FAULT(popcount_takes_low_half, "__popcll counts 32 bits.");
HT_DEVICE_FAULT(high_product_is_unsigned, "__mulhi takes its operands as unsigned.");
HT_DEVICE_FAULT(clamped_shift_wraps, "__funnelshift_lc takes its count modulo 32.");

HT_DEVICE_FAULT(half_toward_zero_rounds_to_nearest, "__float2half_rz rounds to nearest.");
HT_DEVICE_FAULT(conversion_ignores_its_mode, "__int2float_ru rounds to nearest.");
HT_DEVICE_FAULT(conversion_rounds_ties_away, "__float2int_rn rounds a tie away from zero.");
HT_DEVICE_FAULT(conversion_rounds_twice, "__ll2float_rn goes through double.");
HT_DEVICE_FAULT(bfloat16_conversion_truncates, "__float2bfloat16_rn drops the low bits.");

HT_DEVICE_FAULT(ordered_not_equal_is_unordered, "__hne is true for a NaN.");
HT_DEVICE_FAULT(less_or_equal_is_not_greater, "__hle is true for a NaN.");
HT_DEVICE_FAULT(unordered_pair_test_is_ordered, "__hbequ2 is false for a NaN.");
HT_DEVICE_FAULT(pair_test_takes_either_lane, "__hbneu2 is true if one lane differs.");
HT_DEVICE_FAULT(pair_comparison_reads_wrong_lane, "__hgt2 compares each lane with the other one.");
HT_DEVICE_FAULT(narrow_function_is_wrong_at_one_value,
                "hsqrt is wrong for one of its 65,536 inputs.");
HT_DEVICE_FAULT(saturating_add_has_no_floor, "__hadd_sat lets a negative sum through.");
HT_DEVICE_FAULT(narrow_max_prefers_nan, "__hmax of a NaN and a number is the NaN.");

HT_DEVICE_FAULT(nearest_quotient_uses_reciprocal, "__fdiv_rn multiplies by a rounded reciprocal.");
HT_DEVICE_FAULT(fast_exp_has_half_precision, "__expf keeps 11 bits of its result.");
HT_DEVICE_FAULT(fast_sincos_swaps_results, "__sincosf stores each result in the other's place.");

HT_DEVICE_FAULT(clock_is_read_once, "clock64 always gives the same value.");
HT_DEVICE_FAULT(clock_counts_down, "clock64 runs backwards.");
