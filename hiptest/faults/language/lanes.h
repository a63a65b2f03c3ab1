// Mutations of the warp functions with masks and of cooperative groups. lanes_faults.c describes
// them. None changes a mask or leaves out a call that other threads wait in.
#ifndef HIPTEST_FAULTS_LANGUAGE_LANES_H_
#define HIPTEST_FAULTS_LANGUAGE_LANES_H_

#include "hiptest/faults/kit/mutant.h"

// This comes before any name is taken over.
#include "hiptest/language/warp/group_headers.h"

namespace {
namespace ht_mutant {

// The bit of the lane, and those below it.
__device__ inline unsigned long long lanes_so_far() {
  const unsigned lane =
      ((threadIdx.z * blockDim.y + threadIdx.y) * blockDim.x + threadIdx.x) % warpSize;
  return ~0ULL >> (63 - lane);
}

template <typename T>
__device__ T addend(unsigned long long lanes, T value) {
  const bool follows_gap = (lanes & lanes_so_far()) != lanes_so_far();
  return follows_gap && HT_MUTATION(reduction_stops_at_gap) ? 0 : value;
}

template <typename T>
__device__ T truth(T value) {
  return HT_MUTATION(warp_or_is_logical) ? value != 0 : value;
}

template <typename T>
__device__ T compared(T value) {
  if constexpr (std::is_same_v<T, unsigned long long>) {
    if (HT_MUTATION(match_compares_low_half)) return value & 0xffffffff;
  }
  return value;
}

__device__ inline unsigned long long active(unsigned long long lanes) {
  return HT_MUTATION(active_mask_has_no_gaps) ? ~0ULL >> (64 - __popcll(lanes)) : lanes;
}

__device__ inline bool is_in_later_row() {
  return threadIdx.y > 0 || threadIdx.z > 0;
}

struct Grid {
  cg::grid_group grid;

  __device__ bool is_valid() const {
    return grid.is_valid();
  }
  __device__ unsigned size() const {
    return grid.size();
  }
  __device__ unsigned thread_rank() const {
    const bool wraps = blockIdx.z > 0 && HT_MUTATION(grid_rank_ignores_depth);
    return grid.thread_rank() % (wraps ? size() / gridDim.z : size());
  }
  // Every thread of the grid takes the same side.
  __device__ void sync() const {
    if (HT_MUTATION(grid_sync_waits_for_block)) {
      __syncthreads();
    } else {
      grid.sync();
    }
  }
};

}  // namespace ht_mutant
}  // namespace

namespace cooperative_groups {
namespace {
__device__ inline ht_mutant::Grid mutant_grid() {
  return {this_grid()};
}
}  // namespace
}  // namespace cooperative_groups

#define this_grid mutant_grid

// A macro does not expand its own name, so these call the real function.
#define __shfl_down_sync(lanes, value, distance, width) \
  __shfl_down_sync(lanes, value, distance,              \
                   HT_MUTATION(masked_shuffle_ignores_width) ? warpSize : (width))
#define __ballot_sync(lanes, value) \
  (__ballot_sync(lanes, value) |    \
   (HT_MUTATION(masked_ballot_has_absent_lanes) ? ~(lanes) & 0xffffffff : 0))
#define __match_any_sync(lanes, value) __match_any_sync(lanes, ht_mutant::compared(value))
#define __reduce_add_sync(lanes, value) __reduce_add_sync(lanes, ht_mutant::addend(lanes, value))
#define __reduce_or_sync(lanes, value) __reduce_or_sync(lanes, ht_mutant::truth(value))
#define __activemask() ht_mutant::active(__activemask())

#define shfl_up(value, distance) \
  shfl_up(value, (distance) + ((distance) == 1 && HT_MUTATION(group_shuffle_goes_one_too_far)))
#define ballot(value) \
  ballot(ht_mutant::is_in_later_row() && HT_MUTATION(group_vote_hears_one_row) ? 0 : (value))
#define reduce(group, value, operation)                                                          \
  reduce(                                                                                        \
      group,                                                                                     \
      int{ht_mutant::is_in_later_row() && HT_MUTATION(group_reduction_hears_one_row) ? 0         \
                                                                                     : (value)}, \
      operation)
#define exclusive_scan(group, value) \
  exclusive_scan(group, value) + (HT_MUTATION(exclusive_scan_includes_own_value) ? (value) : 0)

#endif  // HIPTEST_FAULTS_LANGUAGE_LANES_H_
