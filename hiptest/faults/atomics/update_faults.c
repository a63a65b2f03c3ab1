// The mutations in update.h.
#include "hiptest/faults/kit/fault.h"

HT_DEVICE_FAULT(atomic_is_not_atomic, "An atomic is a load and then a store.");
HT_DEVICE_FAULT(system_atomic_is_not_atomic,
                "An atomic with system scope is a load and then a store.");
HT_DEVICE_CATCH_ALL(atomic_is_dropped, "An atomic only loads.");
HT_DEVICE_FAULT(only_pcie_atomics_work,
                "Every atomic but add, exchange and compare-and-swap only loads.");
HT_DEVICE_FAULT(atomic_runs_twice, "An add is replayed.");
HT_DEVICE_CATCH_ALL(atomic_hits_next_cell, "An atomic works on the cell beside its own.");
HT_DEVICE_FAULT(atomic_cuts_operand_to_32_bits,
                "A 64-bit atomic takes the low half of its operand.");

HT_DEVICE_FAULT(atomic_returns_new_value, "An atomic returns the value that it left.");
HT_DEVICE_FAULT(atomic_returns_low_half, "A 64-bit atomic returns the low half of the old value.");
HT_DEVICE_FAULT(float_min_max_return_operand,
                "A floating-point minimum or maximum returns its operand.");
HT_DEVICE_FAULT(cas_returns_its_guess,
                "A compare-and-swap returns the expected value, even when it fails.");
HT_DEVICE_FAULT(unsafe_add_returns_zero,
                "An unsafe add uses the instruction that returns nothing.");

HT_DEVICE_FAULT(add_loses_carry, "A 64-bit add carries nothing into its high half.");
HT_DEVICE_FAULT(add_saturates, "An integer add stops at the top, and does not wrap.");
HT_DEVICE_FAULT(sub_adds, "An integer subtraction forgets to negate its operand.");
HT_DEVICE_FAULT(xor_is_or, "An exclusive or is an inclusive one.");
HT_DEVICE_FAULT(inc_ignores_limit, "An increment is a plain add.");
HT_DEVICE_FAULT(inc_wraps_early, "An increment never reaches its limit.");
HT_DEVICE_FAULT(inc_tests_for_equality, "An increment goes on from a value above its limit.");
HT_DEVICE_FAULT(dec_wraps_to_all_ones, "A decrement of zero gives all ones, and not the limit.");
HT_DEVICE_FAULT(dec_ignores_value_above_limit, "A decrement goes on from a value above its limit.");
HT_DEVICE_FAULT(unsigned_min_max_are_signed, "An unsigned minimum or maximum compares as signed.");
HT_DEVICE_FAULT(signed_min_max_are_unsigned, "A signed minimum or maximum compares as unsigned.");
HT_DEVICE_FAULT(cas_always_stores, "A compare-and-swap is an exchange.");
HT_DEVICE_FAULT(cas_compares_low_half, "A 64-bit compare-and-swap compares 32 bits.");
HT_DEVICE_FAULT(cas_compares_as_floating_point,
                "A compare-and-swap takes the two zeros as equal, and a NaN as unequal.");

HT_DEVICE_FAULT(double_add_rounds_to_float, "A double add has a float's precision.");
HT_DEVICE_FAULT(double_add_flushes_denormals, "A double add turns a denormal sum into zero.");
HT_DEVICE_FAULT(float_add_loses_sign_of_zero, "A floating-point sum of zero is always positive.");
HT_DEVICE_FAULT(float_min_max_compare_bits,
                "A floating-point minimum or maximum compares as integers.");
HT_DEVICE_FAULT(min_max_take_halves_apart,
                "A double minimum or maximum chooses each half by itself.");
HT_DEVICE_FAULT(exchange_quiets_nan, "A float exchange makes a signalling NaN quiet.");
