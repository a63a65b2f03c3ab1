// The source of these promises is HIP's "Complex math API". C's complex numbers are the oracle.
#include <complex.h>
#include <float.h>
#include <math.h>

#include "hiptest/common/hiptest.h"
#include "hiptest/language/values.h"

enum { SAMPLES = 128, ROUNDINGS = 8 };

// In the order of complex_function.
static const char *const FUNCTIONS[] = {"parts", "conj",  "add",     "sub", "mul",
                                        "fma",   "sqabs", "convert", "div", "abs"};

// Those for doubles, which stand for their twins for floats too.
static const char *const PUBLIC_NAMES[] = {
    "hipCreal", "hipConj", "hipCadd",   "hipCsub",
    "hipCmul",  "hipCfma", "hipCsqabs", "hipComplexDoubleToFloat",
    "hipCdiv",  "hipCabs"};
_Static_assert(HT_COUNT(PUBLIC_NAMES) == HT_COUNT(FUNCTIONS), "each function has a public name");

static long double complex number_of(value_lanes parts) {
  return parts.elements[0] + parts.elements[1] * (long double complex)I;
}

static long double complex result_of(const value_task *task) {
  const long double complex p = number_of(task->a), q = number_of(task->b);
  const long double complex results[] = {
      [COMPLEX_PARTS] = p,
      [COMPLEX_CONJ] = conjl(p),
      [COMPLEX_ADD] = p + q,
      [COMPLEX_SUB] = p - q,
      [COMPLEX_MUL] = p * q,
      [COMPLEX_FMA] = p * q + number_of(task->c),
      [COMPLEX_SQABS] = p * conjl(p),
      [COMPLEX_CONVERT] = task->operation == COMPLEX_CONVERT ? (float complex)p : 0,
      [COMPLEX_DIV] = p / q,
      [COMPLEX_ABS] = cabsl(p),
  };
  return results[task->operation];
}

// The imaginary part is odd, so the number is never zero.
static value_lanes random_number(ht_test *t, double scale) {
  return (value_lanes){
      {scale * random_whole(t, -1000, 1000), scale * (2 * random_whole(t, -500, 500) + 1)}};
}

// The parts are whole numbers times a scale, so that only a quotient, a root and a narrowing round.
// HIP on CUDA squares a root for the squared magnitude, and nothing promises otherwise.
static void expect_function(ht_test *t, double float_scale, double double_scale) {
  const int function = (int)(HT_AXIS_ROW(t, "function", FUNCTIONS) - FUNCTIONS);
  ht_subject(t, "%s", PUBLIC_NAMES[function]);
  value_sample *samples = ht_alloc(t, SAMPLES, sizeof *samples);
  for (size_t i = 0; i < SAMPLES; i++) {
    const bool is_double = i % 2;
    const double scale = !is_double                    ? float_scale
                         : function == COMPLEX_CONVERT ? 0.1
                                                       : double_scale;
    value_task task = {.is_complex = true, .is_double = is_double, .operation = function};
    task.a = random_number(t, scale);
    task.b = random_number(t, scale);
    task.c = random_number(t, scale);
    const long double complex due = result_of(&task);
    const double rounding = (double)cabsl(due) * (is_double ? DBL_EPSILON : FLT_EPSILON) / 2;
    samples[i] = (value_sample){
        task,
        {{(double)creall(due), (double)cimagl(due)}},
        function >= COMPLEX_DIV || function == COMPLEX_SQABS ? ROUNDINGS * rounding : 0,
        is_double ? "hipDoubleComplex" : "hipFloatComplex"};
  }
  expect_values(t, samples, SAMPLES);
}

// The complex functions agree with C's complex numbers, on the host and on the device. Quotients
// and magnitudes may be off by a few roundings.
// Source: HIP's "Complex math API". The few roundings are hiptest's own bound.
HT_SCENARIO(complex_math) {
  expect_function(t, 1, 1);
}

// A complex quotient and magnitude are right even where the squares of the parts would overflow or
// vanish.
// Source: parity with CUDA's cuComplex.h.
HT_SCENARIO(complex_range) {
  expect_function(t, 0x1p80, 0x1p600);
  expect_function(t, 0x1p-90, 0x1p-600);
}
