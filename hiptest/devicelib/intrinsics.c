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

// Integer intrinsics and bit casts are exact, and no intermediate overflows (CUDA Math API).
HT_SCENARIO(integer) {
  expect_operation(t, "", false);
}

// A conversion rounds once, in the mode that its name gives (CUDA Math API). An integer result is
// open for a value that it cannot hold.
HT_SCENARIO(convert) {
  expect_operation(t, "", false);
}

HT_SCENARIO(convert_bfloat16) {
  expect_operation(t, "", false);
}

// Results are rounded to nearest (CUDA Math API), unless AMD documents a bound, and each lane of a
// pair is judged by itself. Comparisons meet no NaN here.
HT_SCENARIO(half) {
  expect_operation(t, "half_", false);
}

HT_SCENARIO(bfloat16) {
  expect_operation(t, "bfloat16_", false);
}

// With a NaN, ordered comparisons are false, and unordered ones and != are true (CUDA Math API, and
// IEEE 754).
HT_SCENARIO(half_nan) {
  expect_operation(t, "half_", true);
}

HT_SCENARIO(bfloat16_nan) {
  expect_operation(t, "bfloat16_", true);
}

// The _rn forms round once, to nearest, as IEEE 754 does (HIP's "Math API").
HT_SCENARIO(nearest) {
  expect_operation(t, "", false);
}

// A fast form is within its bound in rounding.bzl.
HT_SCENARIO(fast) {
  expect_class(t, chosen_row(t, "fast_"), NO_SPECIAL);
}

// A saturating form clamps to [0, 1], and the others choose an operand (CUDA Math API).
HT_SCENARIO(clamp) {
  expect_class(t, chosen_row(t, ""), NO_SPECIAL);
}

// Saturation turns a NaN into +0. __hmax and __hmin prefer a number to it, and their _nan forms do
// not (CUDA Math API).
HT_SCENARIO(clamp_special) {
  expect_class(t, chosen_row(t, ""), SOME_SPECIAL);
}
