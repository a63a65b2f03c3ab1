// Mutations of the conversions of fp8. small_floats_faults.c describes them.
#ifndef HIPTEST_FAULTS_LANGUAGE_SMALL_FLOATS_H_
#define HIPTEST_FAULTS_LANGUAGE_SMALL_FLOATS_H_

#include "hiptest/faults/kit/mutant.h"

// This comes before any name is taken over.
#include "hiptest/language/small/small_float_headers.h"

#ifdef SMALL
namespace {
namespace ht_mutant {

using Saturation = SMALL(saturation_t);
using Kind = SMALL(fp8_interpretation_t);

__host__ __device__ inline uint8_t from_float(float x, Saturation saturation, Kind kind) {
  const bool is_tiny = fabsf(x) > 4e-25F && fabsf(x) < 4e-24F;
  if (is_tiny && HT_MUTATION_ON_DEVICE(tiny_fp8_wraps_around)) x *= 0x1p64F;
  if (fabsf(x) > 1e6F && HT_MUTATION_ON_DEVICE(fp8_always_saturates))
    saturation = SMALL_CONSTANT(SATFINITE);
  return SMALL(cvt_float_to_fp8)(x, saturation, kind);
}

__host__ __device__ inline uint8_t from_double(double x, Saturation saturation, Kind kind) {
  if (HT_MUTATION_ON_DEVICE(fp8_from_double_rounds_twice)) x = static_cast<float>(x);
  return SMALL(cvt_double_to_fp8)(x, saturation, kind);
}

__host__ __device__ inline uint16_t from_pair(float2 x, Saturation saturation, Kind kind) {
  if (HT_MUTATION_ON_DEVICE(fp8_pair_swaps_lanes)) x = make_float2(x.y, x.x);
  return SMALL(cvt_float2_to_fp8x2)(x, saturation, kind);
}

__host__ __device__ inline __half_raw to_half(uint8_t code, Kind kind) {
  if (code < 4 && HT_MUTATION_ON_DEVICE(fp8_denormal_widens_to_zero)) code = 0;
  return SMALL(cvt_fp8_to_halfraw)(code, kind);
}

}  // namespace ht_mutant
}  // namespace

#define __hip_cvt_float_to_fp8 ht_mutant::from_float
#define __hip_cvt_double_to_fp8 ht_mutant::from_double
#define __hip_cvt_float2_to_fp8x2 ht_mutant::from_pair
#define __hip_cvt_fp8_to_halfraw ht_mutant::to_half
#define __nv_cvt_float_to_fp8 ht_mutant::from_float
#define __nv_cvt_double_to_fp8 ht_mutant::from_double
#define __nv_cvt_float2_to_fp8x2 ht_mutant::from_pair
#define __nv_cvt_fp8_to_halfraw ht_mutant::to_half
#endif

#endif  // HIPTEST_FAULTS_LANGUAGE_SMALL_FLOATS_H_
