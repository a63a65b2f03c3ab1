#include "hiptest/common/hiptest.h"
#include "hiptest/devicelib/samples.h"

static const operation *chosen_row(ht_test *t, const char *prefix) {
  const char *name = ht_format(t, "%s%s", prefix, ht_axis_to_parse(t, "operation"));
  const operation *row = find_operation(t, &intrinsic_table, name);
  if (!has_intrinsic(row->form.number)) ht_skip(t, "the SDK has no %s", row->form.call);
  return row;
}

static void expect_class(ht_test *t, const operation *row, operand_class wanted) {
  const size_t random_count = ht_budget_from(t, 1 << 9, 1 << 12, 1 << 18);
  expect_samples(t, choose_samples(t, row, wanted, random_count), launch_intrinsic);
}

static void expect_operation(ht_test *t, const char *prefix, bool with_nan) {
  const operation *row = chosen_row(t, prefix);
  expect_class(t, row, row->is_comparison && !with_nan ? NO_NAN : ANY_OPERANDS);
}

// Integer intrinsics and bit casts are exact, and no intermediate overflows.
// Source: the CUDA Math API.
HT_SCENARIO(integer) {
  expect_operation(t, "", false);
}

// A conversion rounds once, in the mode that its name gives. An integer result is open for a value
// that it cannot hold.
// Source: the CUDA Math API.
HT_SCENARIO(convert) {
  expect_operation(t, "", false);
}

// A conversion to or from bfloat16 rounds once, in the mode that its name gives.
// Source: the CUDA Math API.
HT_SCENARIO(convert_bfloat16) {
  expect_operation(t, "", false);
}

// Comparisons meet no NaN here.

// An operation on half rounds to nearest, unless AMD documents a bound, and treats each lane of a
// pair by itself.
// Source: the CUDA Math API, and AMD's OCML.md for its bounds.
HT_SCENARIO(half) {
  expect_operation(t, "half_", false);
}

// An operation on bfloat16 rounds to nearest, and treats each lane of a pair by itself. On AMD a
// function's result may be off by one, since it is a rounded float.
// Source: the CUDA Math API.
HT_SCENARIO(bfloat16) {
  expect_operation(t, "bfloat16_", false);
}

// With a half that is a NaN, ordered comparisons are false, and unordered ones and != are true.
// Source: the CUDA Math API, and IEEE 754.
HT_SCENARIO(half_nan) {
  expect_operation(t, "half_", true);
}

// With a bfloat16 that is a NaN, ordered comparisons are false, and unordered ones and != are true.
// Source: the CUDA Math API, and IEEE 754.
HT_SCENARIO(bfloat16_nan) {
  expect_operation(t, "bfloat16_", true);
}

// The _rn forms round once, to nearest, as IEEE 754 does.
// Source: HIP's "Math API", and IEEE 754.
HT_SCENARIO(nearest) {
  expect_operation(t, "", false);
}

// The bounds are in rounding.bzl.

// A fast form, such as __expf, stays within its documented error for normal numbers.
// Source: CUDA's programming guide, "Intrinsic Functions", or on AMD HIP's "Math API" where its
// figure is larger.
HT_SCENARIO(fast) {
  expect_class(t, chosen_row(t, "fast_"), NO_SPECIAL);
}

// A saturating form clamps its result to [0, 1], and __hmax and __hmin choose the right operand.
// Source: the CUDA Math API.
HT_SCENARIO(clamp) {
  expect_class(t, chosen_row(t, ""), NO_SPECIAL);
}

// Saturation turns a NaN into +0. __hmax and __hmin prefer a number to it, and their _nan forms do
// not.
// Source: the CUDA Math API.
HT_SCENARIO(clamp_special) {
  expect_class(t, chosen_row(t, ""), SOME_SPECIAL);
}
