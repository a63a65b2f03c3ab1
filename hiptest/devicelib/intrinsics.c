#include "hiptest/common/hiptest.h"
#include "hiptest/devicelib/samples.h"

static void expect_operation(ht_test *t, const char *prefix, bool with_nan) {
  const char *name = ht_format(t, "%s%s", prefix, ht_axis_to_parse(t, "operation"));
  const operation *row = find_operation(t, &intrinsic_table, name);
  if (!has_intrinsic(row->form.number)) ht_skip(t, "the SDK has no %s", row->form.call);
  const size_t random_count = ht_budget_from(t, 1 << 9, 1 << 12, 1 << 18);
  const operand_class wanted = row->is_comparison && !with_nan ? NO_NAN : ANY_OPERANDS;
  expect_samples(t, choose_samples(t, row, wanted, random_count), launch_intrinsic);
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
