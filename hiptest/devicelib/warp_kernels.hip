#include "hiptest/common/kernel.h"

#include "hiptest/common/bits.h"
#include "hiptest/devicelib/warp_kernels.h"

// NVIDIA's newer GPUs have only the votes that name their lanes, and older ROCm only the others.
#ifdef __HIP_PLATFORM_NVIDIA__
#define VOTE(name, synced, task) \
  synced(static_cast<unsigned>((task).lanes), static_cast<int>((task).value))
#else
#define VOTE(name, synced, task) name(static_cast<int>((task).value))
#endif

namespace {

__device__ unsigned block_threads() {
  return blockDim.x * blockDim.y * blockDim.z;
}

__device__ unsigned thread_rank() {
  return (threadIdx.z * blockDim.y + threadIdx.y) * blockDim.x + threadIdx.x;
}

__device__ unsigned task_index(unsigned turn) {
  return (turn * gridDim.x + blockIdx.x) * block_threads() + thread_rank();
}

#define SHUFFLE(name) \
  (task.width ? name(value, task.operand, task.width) : name(value, task.operand))

template <typename T>
__device__ uint64_t shuffle_as(shuffle_kind kind, lane_task task) {
  const T value = ht_from_bits<T>(task.value);
  const T result = kind == SHUFFLE_INDEX  ? SHUFFLE(__shfl)
                   : kind == SHUFFLE_UP   ? SHUFFLE(__shfl_up)
                   : kind == SHUFFLE_DOWN ? SHUFFLE(__shfl_down)
                                          : SHUFFLE(__shfl_xor);
  return ht_to_bits(result);
}

__global__ void shuffle(shuffle_kind kind, shuffle_type type, lane_work work) {
  for (unsigned turn = 0; turn < work.rounds; turn++) {
    const lane_task task = work.tasks[task_index(turn)];
    work.results[task_index(turn)] = type == AS_INT     ? shuffle_as<int>(kind, task)
                                     : type == AS_UINT  ? shuffle_as<unsigned>(kind, task)
                                     : type == AS_LL    ? shuffle_as<long long>(kind, task)
                                     : type == AS_ULL   ? shuffle_as<unsigned long long>(kind, task)
                                     : type == AS_FLOAT ? shuffle_as<float>(kind, task)
                                                        : shuffle_as<double>(kind, task);
  }
}

__global__ void vote(vote_kind kind, lane_work work) {
  for (unsigned turn = 0; turn < work.rounds; turn++) {
    const lane_task task = work.tasks[task_index(turn)];
    if (task.lanes) {
      uint64_t &result = work.results[task_index(turn)];
      if (kind == VOTE_ANY) result = VOTE(__any, __any_sync, task) != 0;
      if (kind == VOTE_ALL) result = VOTE(__all, __all_sync, task) != 0;
      if (kind == VOTE_BALLOT) result = VOTE(__ballot, __ballot_sync, task);
    }
    __syncthreads();  // Lanes that stayed out must not run ahead into the next vote.
  }
}

// Rounds take turns on two mailboxes, so the barrier under test is the only one.
__global__ void barrier(barrier_kind kind, lane_work work) {
  __shared__ uint32_t mailboxes[2][1024];
  for (unsigned turn = 0; turn < work.rounds; turn++) {
    const uint64_t value = work.tasks[task_index(turn)].value;
    const int predicate = static_cast<int>(value);
    mailboxes[turn % 2][thread_rank()] = value >> 32;
    const unsigned tally = kind == BARRIER_COUNT ? __syncthreads_count(predicate)
                           : kind == BARRIER_AND ? __syncthreads_and(predicate) != 0
                                                 : __syncthreads_or(predicate) != 0;
    const uint64_t mail = mailboxes[turn % 2][(thread_rank() + 1) % block_threads()];
    work.results[task_index(turn)] = mail << 32 | tally;
  }
}

}  // namespace

hipError_t launch_shuffle(shuffle_kind kind, shuffle_type type, lane_work work) {
  return ht_launch<shuffle>(work.blocks, dim3(work.x, work.y, work.z), nullptr, kind, type, work);
}

hipError_t launch_vote(vote_kind kind, lane_work work) {
  return ht_launch<vote>(work.blocks, dim3(work.x, work.y, work.z), nullptr, kind, work);
}

hipError_t launch_barrier(barrier_kind kind, lane_work work) {
  return ht_launch<barrier>(work.blocks, dim3(work.x, work.y, work.z), nullptr, kind, work);
}
