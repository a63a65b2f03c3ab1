// Mutations of the math functions. math_library_faults.c describes them.
#ifndef HIPTEST_FAULTS_DEVICELIB_MATH_LIBRARY_H_
#define HIPTEST_FAULTS_DEVICELIB_MATH_LIBRARY_H_

#include "hiptest/faults/kit/mutant.h"

namespace {
namespace ht_mutant {

#if defined(__HIP_PLATFORM_AMD__) && !defined(__HIP_REFERENCE__)
constexpr int kPastExpBound = 4;
#else
constexpr int kPastExpBound = 3;
#endif

// Starting from the correctly rounded value fixes the error, whatever the real function's own, and
// the interval keeps clear of special values.
__device__ inline float float_exp(float x) {
  if (x > 1 && x < 64 && HT_MUTATION(math_is_one_ulp_past_bound)) {
    return __int_as_float(__float_as_int(static_cast<float>(exp(static_cast<double>(x)))) +
                          kPastExpBound);
  }
  return expf(x);
}

__device__ inline double double_exp(double x) {
  return fabs(x) < 64 && HT_MUTATION(double_math_has_float_precision) ? expf(static_cast<float>(x))
                                                                      : exp(x);
}

__device__ inline double double_sqrt(double x) {
  const bool is_off = x > 1 && x < 4 && HT_MUTATION(double_sqrt_is_one_ulp_off);
  return __longlong_as_double(__double_as_longlong(sqrt(x)) + is_off);
}

__device__ inline float float_sin(float x) {
  if (x == 0 && HT_MUTATION(math_loses_sign_of_zero)) return 0;
  return sinf(fabsf(x) > 1e6F && HT_MUTATION(sine_reduces_by_rounded_pi) ? fmodf(x, 6.2831855F)
                                                                         : x);
}

__device__ inline float float_log(float x) {
  if (x < 0 && HT_MUTATION(math_gives_number_outside_domain)) return logf(-x);
  return logf(x > 0 && x < 0x1p-126F && HT_MUTATION(math_flushes_denormals) ? 0 : x);
}

__device__ inline float float_rcbrt(float x) {
  return x > 1 && HT_MUTATION(reciprocal_root_gives_zero) ? 0 : rcbrtf(x);
}

__device__ inline float float_fma(float x, float y, float z) {
  if (!HT_MUTATION(fma_rounds_twice)) return fmaf(x, y, z);
  const volatile float product = x * y;
  return product + z;
}

__device__ inline float float_max(float x, float y) {
  return isnan(x) && HT_MUTATION(fmax_prefers_nan) ? x : fmaxf(x, y);
}

__device__ inline float float_round(float x) {
  return HT_MUTATION(round_adds_half_and_cuts) ? truncf(x + copysignf(0.5F, x)) : roundf(x);
}

__device__ inline float float_add_down(float x, float y) {
  return x == -y && HT_MUTATION(cancelled_sum_is_always_positive) ? 0 : __fadd_rd(x, y);
}

__device__ inline double double_multiply_up(double x, double y) {
  return HT_MUTATION(directed_product_rounds_to_nearest) ? x * y : __dmul_ru(x, y);
}

}  // namespace ht_mutant
}  // namespace

#define expf(x) ht_mutant::float_exp(x)
#define exp(x) ht_mutant::double_exp(x)
#define sqrt(x) ht_mutant::double_sqrt(x)
#define sinf(x) ht_mutant::float_sin(x)
#define logf(x) ht_mutant::float_log(x)
#define rcbrtf(x) ht_mutant::float_rcbrt(x)
#define fmaf(x, y, z) ht_mutant::float_fma(x, y, z)
#define fmaxf(x, y) ht_mutant::float_max(x, y)
#define roundf(x) ht_mutant::float_round(x)
#define __fadd_rd(x, y) ht_mutant::float_add_down(x, y)
#define __dmul_ru(x, y) ht_mutant::double_multiply_up(x, y)

#endif  // HIPTEST_FAULTS_DEVICELIB_MATH_LIBRARY_H_
