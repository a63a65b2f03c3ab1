#include "hiptest/common/kernel.h"

#include "hiptest/common/device/harness_kernels.h"

#ifdef __HIP_REFERENCE__
#include <unistd.h>
#endif

namespace {

constexpr unsigned kThreads = 64;
constexpr size_t kWordsPerThread = 32;
constexpr size_t kMaxBlocks = 1024;

// Up to this many, a thread gets one word, since each access to host memory takes microseconds.
// It is odd, because a stride that is a power of two defeats the caches of the CPU reference.
constexpr size_t kFewBlocks = 9;

constexpr double kMostPollsASecond = 5e5;

__host__ __device__ size_t words_per_row(ht_rows rows) {
  return (rows.width + 7) / 8;
}

// Calls `visit(row, x)` for each 8 bytes of payload.
template <typename Visit>
__device__ void for_each_word(ht_rows rows, Visit visit) {
  const size_t per_row = words_per_row(rows);
  const size_t step = size_t{gridDim.x} * blockDim.x;
  for (size_t i = blockIdx.x * blockDim.x + threadIdx.x; i < per_row * rows.height * rows.depth;
       i += step) {
    visit(i / per_row, i % per_row * 8);
  }
}

unsigned blocks_for(ht_rows rows) {
  const size_t most = words_per_row(rows) * rows.height * rows.depth / kThreads;
  if (most < kFewBlocks) return most + 1;
  const size_t blocks = kFewBlocks + most / kWordsPerThread;
  return blocks < kMaxBlocks ? blocks : kMaxBlocks;
}

__global__ void scribble(ht_rows rows, uint64_t seed) {
  for_each_word(rows, [&](size_t row, size_t x) { ht_scribble_word(rows, row, x, seed); });
}

__global__ void snapshot(ht_rows dst, ht_rows src) {
  for_each_word(dst, [&](size_t row, size_t x) {
    ht_copy_word(ht_row(dst, row) + x, ht_row(src, row) + x, x, dst.width);
  });
}

// A GPU copies what may be misaligned byte by byte, and each byte crosses the bus by itself.
__global__ void move(uint8_t *dst, const uint8_t *src, size_t size) {
  const bool is_aligned =
      (reinterpret_cast<uintptr_t>(dst) | reinterpret_cast<uintptr_t>(src)) % 8 == 0;
  const size_t step = size_t{gridDim.x} * blockDim.x * 8;
  for (size_t x = (blockIdx.x * blockDim.x + threadIdx.x) * size_t{8}; x < size; x += step) {
    if (is_aligned && x + 8 <= size) {
      *reinterpret_cast<uint64_t *>(dst + x) = *reinterpret_cast<const uint64_t *>(src + x);
    } else {
      ht_copy_word(dst + x, src + x, x, size);
    }
  }
}

__device__ unsigned poll(const unsigned *counter) {
#ifdef __HIP_REFERENCE__
  return __atomic_load_n(counter, __ATOMIC_ACQUIRE);
#else
  return *static_cast<const volatile unsigned *>(counter);
#endif
}

// For 2 microseconds or more.
__device__ void rest() {
#if defined(__HIP_REFERENCE__)
  usleep(20);
#elif defined(__HIP_PLATFORM_AMD__)
  __builtin_amdgcn_s_sleep(127);
#else
  for (const long long start = clock64(); clock64() - start < 4096;) {
  }
#endif
}

__global__ void gate(const unsigned *counter, unsigned ticket, uint64_t polls) {
  for (uint64_t i = 0; i < polls && static_cast<int>(poll(counter) - ticket) < 0; i++) rest();
  __threadfence_system();
}

}  // namespace

hipError_t ht_launch_scribble(ht_rows rows, uint64_t seed, hipStream_t stream) {
  return ht_launch<scribble>(blocks_for(rows), kThreads, stream, rows, seed);
}

hipError_t ht_launch_snapshot(ht_rows dst, ht_rows src, hipStream_t stream) {
  return ht_launch<snapshot>(blocks_for(dst), kThreads, stream, dst, src);
}

hipError_t ht_launch_move(void *dst, const void *src, size_t size, hipStream_t stream) {
  const ht_rows row = {nullptr, size, 1, 1, size, size};
  return ht_launch<move>(blocks_for(row), kThreads, stream, static_cast<uint8_t *>(dst),
                         static_cast<const uint8_t *>(src), size);
}

hipError_t ht_launch_gate(const unsigned *counter, unsigned ticket, double seconds,
                          hipStream_t stream) {
  return ht_launch<gate>(1, 1, stream, counter, ticket,
                         static_cast<uint64_t>(seconds * kMostPollsASecond));
}
