#include "hiptest/language/warp/group_headers.h"

#include "hiptest/common/bits.h"
#include "hiptest/common/noise.h"
#include "hiptest/language/warp/lane_kernels.h"

namespace {

template <typename T>
__device__ member_result done(T value, unsigned second = 0) {
  return {ht_to_bits(value), second, LANE_IS_DONE};
}

__device__ member_result missing() {
  return {0, 0, LANE_IS_MISSING};
}

__device__ unsigned block_threads() {
  return blockDim.x * blockDim.y * blockDim.z;
}

__device__ unsigned thread_number() {
  return (threadIdx.z * blockDim.y + threadIdx.y) * blockDim.x + threadIdx.x;
}

template <typename Sync>
__device__ member_result pass_through_memory(member_task task, uint64_t *mailboxes, Sync sync) {
  mailboxes[thread_number()] = task.value;
  sync();
  return done(mailboxes[thread_number() / warpSize * warpSize + task.operand]);
}

#if HAS_MASKS
template <typename T>
__device__ member_result reduce_as([[maybe_unused]] lane_function function,
                                   [[maybe_unused]] member_task task) {
#if HAS_REDUCTIONS
  // CUDA has these for unsigned, and the first three for int.
  const T value = ht_from_bits<T>(task.value);
  if constexpr (HAS_AMD_FORMS || (sizeof(T) == 4 && std::is_integral_v<T>)) {
    if (function == LANE_ADD) return done(__reduce_add_sync(task.lanes, value));
    if (function == LANE_MIN) return done(__reduce_min_sync(task.lanes, value));
    if (function == LANE_MAX) return done(__reduce_max_sync(task.lanes, value));
  }
  if constexpr (HAS_AMD_FORMS ? std::is_integral_v<T> : std::is_same_v<T, unsigned>) {
    if (function == LANE_AND) return done(__reduce_and_sync(task.lanes, value));
    if (function == LANE_OR) return done(__reduce_or_sync(task.lanes, value));
    if (function == LANE_XOR) return done(__reduce_xor_sync(task.lanes, value));
  }
  (void)value;
#endif
  return missing();
}

template <typename T>
__device__ member_result exchange_as(const member_work &work, member_task task) {
  const T value = ht_from_bits<T>(task.value);
  int agree = -1;
#if HAS_AMD_FORMS
  if (work.group == BY_ACTIVE_LANES) {
    if (work.function == LANE_MATCH_ANY) return done(__match_any(value));
    const uint64_t lanes = __match_all(value, &agree);
    return done(lanes, agree != 0);
  }
#endif
  switch (work.function) {
    case LANE_SHFL:
      return done(__shfl_sync(task.lanes, value, task.operand, task.width));
    case LANE_SHFL_UP:
      return done(__shfl_up_sync(task.lanes, value, task.operand, task.width));
    case LANE_SHFL_DOWN:
      return done(__shfl_down_sync(task.lanes, value, task.operand, task.width));
    case LANE_SHFL_XOR:
      return done(__shfl_xor_sync(task.lanes, value, task.operand, task.width));
    case LANE_MATCH_ANY:
      return done(__match_any_sync(task.lanes, value));
    case LANE_MATCH_ALL: {
      const uint64_t lanes = __match_all_sync(task.lanes, value, &agree);
      return done(lanes, agree != 0);
    }
    default:
      return reduce_as<T>(work.function, task);
  }
}

__device__ member_result in_warp(const member_work &work, member_task task, uint64_t *mailboxes) {
  const int predicate = static_cast<int>(task.value);
  switch (work.function) {
    case LANE_ANY:
      return done(__any_sync(task.lanes, predicate) != 0);
    case LANE_ALL:
      return done(__all_sync(task.lanes, predicate) != 0);
    case LANE_BALLOT:
      return done(__ballot_sync(task.lanes, predicate));
    case LANE_SYNC:
      return pass_through_memory(task, mailboxes, [&] { __syncwarp(task.lanes); });
    case LANE_ACTIVEMASK:
      __syncwarp(task.lanes);
      return done(__activemask());
    default:
      return work.type == OF_UINT    ? exchange_as<unsigned>(work, task)
             : work.type == OF_INT   ? exchange_as<int>(work, task)
             : work.type == OF_ULL   ? exchange_as<unsigned long long>(work, task)
             : work.type == OF_LL    ? exchange_as<long long>(work, task)
             : work.type == OF_FLOAT ? exchange_as<float>(work, task)
                                     : exchange_as<double>(work, task);
  }
}
#else
__device__ member_result in_warp(const member_work &, member_task, uint64_t *) {
  return missing();
}
#endif

template <typename Group>
__device__ member_result in_any_group(const Group &group, lane_function function, member_task task,
                                      uint64_t *mailboxes) {
  if (function == LANE_SYNC) return pass_through_memory(task, mailboxes, [&] { group.sync(); });
  return function == LANE_RANK ? done<uint64_t>(group.thread_rank(), group.size()) : missing();
}

template <typename Group>
__device__ member_result in_group(const Group &group, lane_function function, member_task task,
                                  uint64_t *mailboxes) {
  const unsigned long long value = task.value;
  [[maybe_unused]] const int word = static_cast<int>(value);
  switch (function) {
    case LANE_SHFL:
      return done(group.shfl(value, task.operand));
    case LANE_SHFL_UP:
      return done(group.shfl_up(value, task.operand));
    case LANE_SHFL_DOWN:
      return done(group.shfl_down(value, task.operand));
#if HAS_MASKS
    case LANE_ANY:
      return done(group.any(word) != 0);
    case LANE_ALL:
      return done(group.all(word) != 0);
    case LANE_BALLOT:
      return done(group.ballot(word));
    case LANE_MATCH_ANY:
      return done(group.match_any(value));
    case LANE_MATCH_ALL: {
      int agree = -1;
      const uint64_t ranks = group.match_all(value, agree);
      return done(ranks, agree != 0);
    }
    case LANE_META_RANK:
      return done<uint64_t>(group.meta_group_rank(), group.meta_group_size());
#endif
#if HAS_GROUP_SUMS
    case LANE_ADD:
      return done(cg::reduce(group, word, cg::plus<int>()));
    case LANE_INCLUSIVE_SCAN:
      return done(cg::inclusive_scan(group, word));
    case LANE_EXCLUSIVE_SCAN:
      return done(cg::exclusive_scan(group, word));
#endif
    default:
      return in_any_group(group, function, task, mailboxes);
  }
}

template <unsigned kSize>
__device__ member_result in_tile(const member_work &work, member_task task, uint64_t *mailboxes) {
  if constexpr (kSize > 1) {
    if (work.tile_size < kSize) return in_tile<kSize / 2>(work, task, mailboxes);
  }
  const auto tile = cg::tiled_partition<kSize>(cg::this_thread_block());
  if (work.function != LANE_SHFL_XOR) return in_group(tile, work.function, task, mailboxes);
  return done(tile.shfl_xor(static_cast<unsigned long long>(task.value), task.operand));
}

__device__ cg::coalesced_group coalesced_part(const member_work &work,
                                              [[maybe_unused]] member_task task) {
  const cg::coalesced_group active = cg::coalesced_threads();
  if (work.group == COALESCED_TILE) return cg::tiled_partition(active, work.tile_size);
#if HAS_MASKS
  if (work.group == HALVED_COALESCED) return cg::binary_partition(active, task.side != 0);
  if (work.group == HALVED_TILE) {
    return cg::binary_partition(cg::tiled_partition<OUTER_TILE>(cg::this_thread_block()),
                                task.side != 0);
  }
#endif
  return active;
}

__device__ member_result perform(const member_work &work, member_task task, uint64_t *mailboxes) {
  const cg::thread_block block = cg::this_thread_block();
  switch (work.group) {
    case BY_MASK:
    case BY_ACTIVE_LANES:
      return in_warp(work, task, mailboxes);
    case TILE:
      return in_tile<HAS_TILE_OF_64 ? 64 : 32>(work, task, mailboxes);
    case RUNTIME_TILE:
      return in_any_group(cg::tiled_partition(block, work.tile_size), work.function, task,
                          mailboxes);
#if HAS_MASKS
    case NESTED_TILE:
      return in_group(cg::tiled_partition<INNER_TILE>(cg::tiled_partition<OUTER_TILE>(block)),
                      work.function, task, mailboxes);
    case HALVED_TILE:
    case HALVED_COALESCED:
#endif
    case COALESCED:
    case COALESCED_TILE:
      return in_group(coalesced_part(work, task), work.function, task, mailboxes);
    default:
      return missing();
  }
}

// The two branches are turns of a loop with no barrier in it, which spares a second copy of the
// code.
__global__ void __launch_bounds__(MAX_LANE_THREADS) members(member_work work, int branches) {
  __shared__ uint64_t mailboxes[MAX_LANE_THREADS];
  for (unsigned round = 0; round < work.rounds; round++) {
    const unsigned index = round * block_threads() + thread_number();
    const member_task task = work.tasks[index];
    for (int branch = 0; branch < branches; branch++) {
      if (task.branch == branch) work.results[index] = perform(work, task, mailboxes);
    }
    __syncthreads();
  }
}

__device__ unsigned block_number() {
  return (blockIdx.z * gridDim.y + blockIdx.y) * gridDim.x + blockIdx.x;
}

__device__ unsigned grid_blocks() {
  return gridDim.x * gridDim.y * gridDim.z;
}

// The group is `size` threads of the grid, from number `first` on.
template <typename Group>
__device__ void find_place(const Group &group, place_work work, unsigned first, unsigned size) {
  const unsigned number = block_number() * block_threads() + thread_number();
  volatile uint64_t *mailboxes = work.mailboxes;
  uint64_t mail = 0;
  for (unsigned round = 0; round < work.rounds; round++) {
    const bool is_late = block_number() == round % grid_blocks() && thread_number() < 32;
    for (unsigned i = 0; is_late && i < work.delay; i++) (void)clock64();
    mailboxes[number] = ht_noise(round, number);
    group.sync();
    mail += mailboxes[first + (number - first + work.stride) % size];
    group.sync();
  }
  cg::thread_block block = cg::this_thread_block();
  const dim3 outer = block.group_index(), inner = block.thread_index();
  work.places[number] = {static_cast<uint32_t>(group.thread_rank()),
                         static_cast<uint32_t>(group.size()),
                         {outer.x, outer.y, outer.z},
                         {inner.x, inner.y, inner.z},
                         mail};
}

__global__ void block_places(place_work work) {
  find_place(cg::this_thread_block(), work, block_number() * block_threads(), block_threads());
}

// Synchronizing a grid that is not valid would trap.
__global__ void grid_places(place_work work) {
  const auto grid = cg::this_grid();
  if (grid.is_valid()) find_place(grid, work, 0, grid_blocks() * block_threads());
}

}  // namespace

hipError_t launch_members(member_work work, dim3 block) {
  return ht_launch<members>(1, block, nullptr, work, int{STAYS_OUT});
}

const void *block_group_kernel() {
  return ht_kernel_address<block_places>();
}

const void *grid_group_kernel() {
  return ht_kernel_address<grid_places>();
}
