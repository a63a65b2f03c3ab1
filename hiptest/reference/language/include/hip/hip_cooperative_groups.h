// Stands in for HIP's header of this name, and has CUDA's reduce and scans too.
#ifndef HIPTEST_REFERENCE_LANGUAGE_INCLUDE_HIP_HIP_COOPERATIVE_GROUPS_H_
#define HIPTEST_REFERENCE_LANGUAGE_INCLUDE_HIP_HIP_COOPERATIVE_GROUPS_H_

#include <hip/hip_runtime.h>

namespace cooperative_groups {

struct thread_block {
  unsigned size() const {
    return blockDim.x * blockDim.y * blockDim.z;
  }
  unsigned thread_rank() const {
    return (threadIdx.z * blockDim.y + threadIdx.y) * blockDim.x + threadIdx.x;
  }
  dim3 group_index() const {
    return blockIdx;
  }
  dim3 thread_index() const {
    return threadIdx;
  }
  void sync() const {
    __syncthreads();
  }
};

struct grid_group {
  unsigned size() const {
    return gridDim.x * gridDim.y * gridDim.z * thread_block().size();
  }
  unsigned thread_rank() const {
    const unsigned block = (blockIdx.z * gridDim.y + blockIdx.y) * gridDim.x + blockIdx.x;
    return block * thread_block().size() + thread_block().thread_rank();
  }
  bool is_valid() const {
    return hipReferenceGridIsResident();
  }
  void sync() const {
    hipReferenceGridBarrier();
  }
};

// Any lanes of one warp. Tiles and coalesced groups are all of this type.
struct coalesced_group {
  unsigned long long lanes;
  unsigned place = 0, siblings = 1;

  unsigned size() const {
    return __popcll(lanes);
  }
  unsigned thread_rank() const {
    return __popcll(lanes & earlier_lanes());
  }
  unsigned meta_group_rank() const {
    return place;
  }
  unsigned meta_group_size() const {
    return siblings;
  }
  void sync() const {
    __syncwarp(lanes);
  }

  template <typename T>
  T shfl(T value, unsigned rank) const {
    return __shfl_sync(lanes, value, __fns64(lanes, 0, static_cast<int>(rank % size()) + 1));
  }
  template <typename T>
  T shfl_up(T value, unsigned distance) const {
    return shfl(value, thread_rank() - (distance <= thread_rank() ? distance : 0));
  }
  template <typename T>
  T shfl_down(T value, unsigned distance) const {
    return shfl(value, thread_rank() + (distance < size() - thread_rank() ? distance : 0));
  }
  template <typename T>
  T shfl_xor(T value, unsigned bits) const {
    return shfl(value, thread_rank() ^ bits);
  }

  int any(int predicate) const {
    return __any_sync(lanes, predicate);
  }
  int all(int predicate) const {
    return __all_sync(lanes, predicate);
  }
  unsigned long long ballot(int predicate) const {
    return by_rank(__ballot_sync(lanes, predicate));
  }
  template <typename T>
  unsigned long long match_any(T value) const {
    return by_rank(__match_any_sync(lanes, value));
  }
  template <typename T>
  unsigned long long match_all(T value, int &agree) const {
    return by_rank(__match_all_sync(lanes, value, &agree));
  }

  static unsigned long long earlier_lanes() {
    return (1ULL << __lane_id()) - 1;
  }

 private:
  unsigned long long by_rank(unsigned long long chosen) const {
    unsigned long long ranks = 0;
    for (; chosen; chosen &= chosen - 1)
      ranks |= 1ULL << __popcll(lanes & ((chosen & -chosen) - 1));
    return ranks;
  }
};

using thread_group = coalesced_group;
template <unsigned kSize, typename Parent = void>
using thread_block_tile = coalesced_group;

inline thread_block this_thread_block() {
  return {};
}
inline grid_group this_grid() {
  return {};
}
inline coalesced_group coalesced_threads(int line = __builtin_LINE()) {
  return {__activemask(line)};
}

inline coalesced_group tiled_partition(const thread_block &block, unsigned size) {
  return {~0ULL >> (64 - size) << (__lane_id() & ~(size - 1)), block.thread_rank() / size,
          (block.size() + size - 1) / size};
}

inline coalesced_group tiled_partition(const coalesced_group &parent, unsigned size) {
  coalesced_group tile = {0, parent.thread_rank() / size, (parent.size() + size - 1) / size};
  unsigned rank = 0;
  for (unsigned long long rest = parent.lanes; rest; rest &= rest - 1) {
    if (rank++ / size == tile.place) tile.lanes |= rest & -rest;
  }
  return tile;
}

template <unsigned kSize, typename Parent>
coalesced_group tiled_partition(const Parent &parent) {
  return tiled_partition(parent, kSize);
}

inline coalesced_group binary_partition(const coalesced_group &parent, bool side) {
  return {__match_any_sync(parent.lanes, side), side, 2};
}

template <typename T>
struct plus {
  T operator()(T a, T b) const {
    return a + b;
  }
};

template <typename T, typename Operation>
T reduce(const coalesced_group &group, T value, Operation operation) {
  return hip_reference::Offers<T>(group.lanes, 0, value).fold(operation);
}

template <typename T, typename Operation = plus<T>>
T inclusive_scan(const coalesced_group &group, T value, Operation operation = {}) {
  return hip_reference::Offers<T>(group.lanes, 0, value)
      .fold(operation, 2 * coalesced_group::earlier_lanes() + 1);
}

template <typename T, typename Operation = plus<T>>
T exclusive_scan(const coalesced_group &group, T value, Operation operation = {}) {
  return hip_reference::Offers<T>(group.lanes, 0, value)
      .fold(operation, coalesced_group::earlier_lanes());
}

}  // namespace cooperative_groups

#endif  // HIPTEST_REFERENCE_LANGUAGE_INCLUDE_HIP_HIP_COOPERATIVE_GROUPS_H_
