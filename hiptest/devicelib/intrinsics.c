#include "hiptest/common/hiptest.h"
#include "hiptest/devicelib/samples.h"

static void expect_operation(ht_test *t, const char *prefix) {
  const char *name = ht_format(t, "%s%s", prefix, ht_axis(t, "operation"));
  const operation *row = find_operation(t, &intrinsic_table, name);
  if (!has_intrinsic(row->form.number)) ht_skip(t, "the SDK has no %s", row->form.call);
  const size_t random_count = ht_budget_from(t, 1 << 9, 1 << 12, 1 << 18);
  expect_samples(t, choose_samples(t, row, random_count), launch_intrinsic);
}

// Integer intrinsics and bit casts are exact, and no intermediate overflows (CUDA Math API).
HT_SCENARIO(integer) {
  expect_operation(t, "");
}

// A conversion rounds once, in the mode that its name gives (CUDA Math API). An integer result is
// open for a value that it cannot hold.
HT_SCENARIO(convert) {
  expect_operation(t, "");
}

HT_SCENARIO(convert_bfloat16) {
  expect_operation(t, "");
}

// Results are rounded to nearest, unless AMD documents a bound, and each lane of a pair is judged
// by itself. With a NaN, ordered comparisons are false, and unordered ones and != are true (CUDA
// Math API, and IEEE 754).
HT_SCENARIO(half) {
  expect_operation(t, "half_");
}

HT_SCENARIO(bfloat16) {
  expect_operation(t, "bfloat16_");
}
