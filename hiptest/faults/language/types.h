// Mutations of vectors, complex numbers and caching loads. types_faults.c describes them.
#ifndef HIPTEST_FAULTS_LANGUAGE_TYPES_H_
#define HIPTEST_FAULTS_LANGUAGE_TYPES_H_

#include "hiptest/faults/kit/mutant.h"

// This comes before any name is taken over.
#include "hiptest/language/type_headers.h"

namespace {
namespace ht_mutant {

__host__ __device__ inline int4 four_ints(int x, int y, int z, int w) {
  return HT_MUTATION_ON_DEVICE(make_vector_swaps_last_elements) ? make_int4(x, y, w, z)
                                                                : make_int4(x, y, z, w);
}

__host__ __device__ inline hipFloatComplex product(hipFloatComplex p, hipFloatComplex q) {
  return hipCmulf(p, HT_MUTATION_ON_DEVICE(complex_product_conjugates) ? hipConjf(q) : q);
}

__host__ __device__ inline float magnitude(hipFloatComplex p) {
  return HT_MUTATION_ON_DEVICE(complex_magnitude_squares_first) ? sqrtf(hipCsqabsf(p))
                                                                : hipCabsf(p);
}

template <typename T>
__device__ T loaded(T value) {
  if constexpr (std::is_same_v<T, float4>) {
    if (HT_MUTATION(wide_cached_load_repeats_low_half))
      return make_float4(value.x, value.y, value.x, value.y);
  }
  return value;
}

}  // namespace ht_mutant
}  // namespace

#if HAS_VECTOR_OPERATORS
// This is a better match than the header's template.
__host__ __device__ static inline short3 operator-(short left, const short3 &right) {
  const short3 copies = make_short3(left, left, left);
  return HT_MUTATION_ON_DEVICE(scalar_minus_vector_is_reversed) ? right - copies : copies - right;
}
#endif

#define make_int4 ht_mutant::four_ints
#define hipCmulf ht_mutant::product
#define hipCabsf ht_mutant::magnitude
#define __ldg(address) ht_mutant::loaded(__ldg(address))

#endif  // HIPTEST_FAULTS_LANGUAGE_TYPES_H_
