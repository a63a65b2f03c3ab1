// Mutations of warp functions and counting barriers. warp_faults.c describes them.
#ifndef HIPTEST_FAULTS_DEVICELIB_WARP_H_
#define HIPTEST_FAULTS_DEVICELIB_WARP_H_

#include "hiptest/faults/kit/mutant.h"

namespace {
namespace ht_mutant {

template <typename T>
__device__ T shuffle_index(T value, int lane, int width = warpSize) {
  T result = __shfl(value, lane, HT_MUTATION(shuffle_ignores_width) ? warpSize : width);
  if (sizeof(T) == 8 && HT_MUTATION(shuffle_moves_low_half)) {
    memcpy(&value, &result, 4);
    return value;
  }
  return result;
}

template <typename T>
__device__ T shuffle_up(T value, unsigned distance, int width = warpSize) {
  const T result = __shfl_up(value, distance, width);
  return result == value && distance && HT_MUTATION(shuffle_gives_zero_at_edge) ? 0 : result;
}

__device__ inline int predicate(int value) {
  return HT_MUTATION(predicate_is_cut_to_a_byte) ? value & 0xff : value;
}

__device__ inline unsigned long long ballot(unsigned long long lanes) {
  return HT_MUTATION(ballot_loses_upper_lanes) ? lanes & ((1ULL << warpSize / 2) - 1) : lanes;
}

__device__ inline int barrier_count(int value) {
  const bool is_left_out =
      threadIdx.x >= blockDim.x - blockDim.x % warpSize && HT_MUTATION(barrier_skips_short_warp);
  return __syncthreads_count(is_left_out ? 0 : predicate(value));
}

}  // namespace ht_mutant
}  // namespace

#undef __shfl
#undef __shfl_up
#define __shfl ht_mutant::shuffle_index
#define __shfl_up ht_mutant::shuffle_up
#define __syncthreads_count(value) ht_mutant::barrier_count(value)

// A macro does not expand its own name, so these call the real function.
#define __syncthreads_and(value) \
  (HT_MUTATION(barrier_and_is_or) ? __syncthreads_or(value) : __syncthreads_and(value))
#define __ballot(value) ht_mutant::ballot(__ballot(ht_mutant::predicate(value)))
#define __ballot_sync(lanes, value) \
  ht_mutant::ballot(__ballot_sync(lanes, ht_mutant::predicate(value)))
#define __all(value) \
  (HT_MUTATION(all_counts_absent_lanes) ? int(__popcll(__ballot(value))) == warpSize : __all(value))
#define __all_sync(lanes, value)                                                                 \
  (HT_MUTATION(all_counts_absent_lanes) ? int(__popcll(__ballot_sync(lanes, value))) == warpSize \
                                        : __all_sync(lanes, value))

#endif  // HIPTEST_FAULTS_DEVICELIB_WARP_H_
