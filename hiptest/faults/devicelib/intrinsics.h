// Mutations of intrinsics, conversions, half, bfloat16 and timers. intrinsics_faults.c describes
// them.
#ifndef HIPTEST_FAULTS_DEVICELIB_INTRINSICS_H_
#define HIPTEST_FAULTS_DEVICELIB_INTRINSICS_H_

#include "hiptest/faults/kit/mutant.h"

// This comes before any name is taken over.
#include "hiptest/common/narrow_floats.h"

namespace {
namespace ht_mutant {

__device__ inline int halving_add(int x, int y) {
  if (HT_MUTATION(halving_add_overflows)) return static_cast<int>(0U + x + y + 1) >> 1;
  return __rhadd(x, y);
}

template <typename T>
__device__ T add(T x, T y) {
  return __hadd(x, y);
}

__device__ inline int add(int x, int y) {
  const bool is_negative = static_cast<long long>(x) + y < 0;
  return is_negative && HT_MUTATION(halving_add_gives_truth_value) ? 1 : ::__hadd(x, y);
}

template <typename T>
__device__ bool not_equal(T x, T y) {
  return HT_MUTATION(ordered_not_equal_is_unordered) ? !__heq(x, y) : __hne(x, y);
}

template <typename T>
__device__ bool less_or_equal(T x, T y) {
  return HT_MUTATION(less_or_equal_is_not_greater) ? !__hgt(x, y) : __hle(x, y);
}

template <typename Pair>
__device__ bool both_equal_or_unordered(Pair x, Pair y) {
  return HT_MUTATION(unordered_pair_test_is_ordered) ? __hbeq2(x, y) : __hbequ2(x, y);
}

template <typename Pair>
__device__ bool both_differ(Pair x, Pair y) {
  return HT_MUTATION(pair_test_takes_either_lane) ? !__hbeq2(x, y) : __hbneu2(x, y);
}

template <typename Pair>
__device__ Pair greater(Pair x, Pair y) {
  return __hgt2(x, HT_MUTATION(pair_comparison_reads_wrong_lane) ? __lowhigh2highlow(y) : y);
}

template <typename T>
__device__ T root(T x) {
  unsigned short bits;
  memcpy(&bits, static_cast<const void *>(&x), sizeof bits);
  return bits == 0x1234 && HT_MUTATION(narrow_function_is_wrong_at_one_value) ? x : hsqrt(x);
}

__device__ inline float fast_exp(float x) {
  const float result = __expf(x);
  return HT_MUTATION(fast_exp_has_half_precision) ? __int_as_float(__float_as_int(result) & ~0x1fff)
                                                  : result;
}

__device__ inline void fast_sincos(float x, float *sine, float *cosine) {
  const bool swaps = HT_MUTATION(fast_sincos_swaps_results);
  __sincosf(x, swaps ? cosine : sine, swaps ? sine : cosine);
}

__device__ inline __half saturating_add(__half x, __half y) {
  const bool goes_below =
      __half2float(x) < -__half2float(y) && HT_MUTATION(saturating_add_has_no_floor);
  return goes_below ? __hadd(x, y) : __hadd_sat(x, y);
}

__device__ inline long long cycles() {
  if (HT_MUTATION(clock_is_read_once)) return 1;
  return HT_MUTATION(clock_counts_down) ? -clock64() : clock64();
}

}  // namespace ht_mutant
}  // namespace

#define __hadd(x, y) ht_mutant::add(x, y)
#define __rhadd(x, y) ht_mutant::halving_add(x, y)
#define __hne(x, y) ht_mutant::not_equal(x, y)
#define __hle(x, y) ht_mutant::less_or_equal(x, y)
#define __hbequ2(x, y) ht_mutant::both_equal_or_unordered(x, y)
#define __hbneu2(x, y) ht_mutant::both_differ(x, y)
#define __hgt2(x, y) ht_mutant::greater(x, y)
#define hsqrt(x) ht_mutant::root(x)
#undef __expf
#undef __sincosf
#define __expf(x) ht_mutant::fast_exp(x)
#define __sincosf(x, sine, cosine) ht_mutant::fast_sincos(x, sine, cosine)
#define __hadd_sat(x, y) ht_mutant::saturating_add(x, y)
#define clock64() ht_mutant::cycles()

// A macro does not expand its own name, so these fall back on the real function.
#define __clz(x) ((x) == 0 && HT_MUTATION(clz_of_zero_is_31) ? 31 : __clz(x))
#define __popcll(x) __popcll(HT_MUTATION(popcount_takes_low_half) ? (x) & 0xffffffff : (x))
#define __mulhi(x, y) (HT_MUTATION(high_product_is_unsigned) ? int(__umulhi(x, y)) : __mulhi(x, y))
#define __funnelshift_lc(x, y, z) \
  __funnelshift_lc(x, y, HT_MUTATION(clamped_shift_wraps) ? (z) % 32 : (z))
#define __fdiv_rn(x, y) \
  (HT_MUTATION(nearest_quotient_uses_reciprocal) ? (x) * __frcp_rn(y) : __fdiv_rn(x, y))
#define __hmax(x, y) (__hisnan(x) && HT_MUTATION(narrow_max_prefers_nan) ? (x) : __hmax(x, y))
#define __float2half_rz(x) \
  (HT_MUTATION(half_toward_zero_rounds_to_nearest) ? __float2half_rn(x) : __float2half_rz(x))
#define __int2float_ru(x) \
  (HT_MUTATION(conversion_ignores_its_mode) ? __int2float_rn(x) : __int2float_ru(x))
#define __float2int_rn(x) __float2int_rn(HT_MUTATION(conversion_rounds_ties_away) ? roundf(x) : (x))
#define __ll2float_rn(x) \
  (HT_MUTATION(conversion_rounds_twice) ? __double2float_rn(__ll2double_rn(x)) : __ll2float_rn(x))
#define __float2bfloat16_rn(x) \
  (HT_MUTATION(bfloat16_conversion_truncates) ? __float2bfloat16_rz(x) : __float2bfloat16_rn(x))

#endif  // HIPTEST_FAULTS_DEVICELIB_INTRINSICS_H_
