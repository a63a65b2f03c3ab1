#include "hiptest/common/kernel.h"

#include "hiptest/device/kernels.h"

__device__ unsigned device_total;

namespace {

__global__ void census(unsigned *words) {
  atomicAdd(&words[0], 1U);
  if (threadIdx.x == 0) words[1] = warpSize;
}

__global__ void shared_round_trip(unsigned *right, unsigned count) {
  HIP_DYNAMIC_SHARED(unsigned, words)
  for (unsigned i = threadIdx.x; i < count; i += blockDim.x) words[i] = ~i;
  __syncthreads();
  unsigned seen = 0;
  for (unsigned i = blockDim.x - 1 - threadIdx.x; i < count; i += blockDim.x)
    seen += words[i] == ~i;
  atomicAdd(right, seen);
}

__global__ void add_to_total(unsigned amount) {
  device_total += amount;
}

__global__ void idle(unsigned rounds) {
  for (unsigned i = 0; i < rounds; i++) (void)clock64();
}

}  // namespace

hipError_t launch_census(unsigned *words, unsigned threads, hipStream_t stream) {
  return ht_launch<census>(1, threads, stream, words);
}

hipError_t launch_shared_round_trip(unsigned *right, size_t bytes) {
  return ht_launch_with_shared<shared_round_trip>(1, 64, bytes, nullptr, right,
                                                  static_cast<unsigned>(bytes / sizeof(unsigned)));
}

hipError_t launch_add_to_total(unsigned amount) {
  return ht_launch<add_to_total>(1, 1, nullptr, amount);
}

const void *total_symbol(void) {
  return ht_symbol(device_total);
}

hipError_t launch_idle(unsigned rounds, hipStream_t stream) {
  return ht_launch<idle>(1, 1, stream, rounds);
}
