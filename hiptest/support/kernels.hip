#include "hiptest/common/kernel.h"

#include "hiptest/support/kernels.h"

__device__ __align__(16) uint8_t global_first[HT_GLOBAL_SYMBOL_BYTES];
__device__ __align__(16) uint8_t global_second[HT_GLOBAL_SYMBOL_BYTES];
__constant__ __align__(16) uint8_t constant_first[HT_CONSTANT_SYMBOL_BYTES];
__constant__ __align__(16) uint8_t constant_second[HT_CONSTANT_SYMBOL_BYTES];

namespace {

constexpr unsigned kThreads = 256;
constexpr unsigned kBlocks = 1024;

__global__ void read_variable(int is_constant, uint8_t *out) {
  const size_t size = is_constant ? HT_CONSTANT_SYMBOL_BYTES : HT_GLOBAL_SYMBOL_BYTES;
  for (size_t i = threadIdx.x; i < size; i += blockDim.x)
    out[i] = is_constant ? constant_first[i] : global_first[i];
}

__global__ void append_digit(unsigned *number, unsigned digit) {
  *number = *number * 10 + digit;
}

__global__ void write_pattern(uint64_t *words, size_t count, uint64_t first, uint64_t step) {
  for (size_t i = blockIdx.x * kThreads + threadIdx.x; i < count; i += kBlocks * kThreads)
    words[i] = first + i * step;
}

__global__ void check_pattern(const uint64_t *words, size_t count, uint64_t first, uint64_t step,
                              unsigned long long *first_bad, unsigned long long *right) {
  unsigned long long seen = 0;
  for (size_t i = blockIdx.x * kThreads + threadIdx.x; i < count; i += kBlocks * kThreads, seen++) {
    if (words[i] == first + i * step) continue;
    atomicMin(first_bad, static_cast<unsigned long long>(i));
    return;
  }
  if (seen) atomicAdd(right, seen);
}

}  // namespace

const void *ht_variable(int is_constant, int which) {
  if (is_constant) return ht_symbol(which ? constant_second : constant_first);
  return ht_symbol(which ? global_second : global_first);
}

hipError_t ht_launch_read_variable(int is_constant, uint8_t *out, hipStream_t stream) {
  return ht_launch<read_variable>(1, kThreads, stream, is_constant, out);
}

hipError_t ht_launch_append_digit(unsigned *number, unsigned digit, hipStream_t stream) {
  return ht_launch<append_digit>(1, 1, stream, number, digit);
}

const void *ht_append_digit_kernel(void) {
  return ht_kernel_address<append_digit>();
}

hipError_t ht_launch_write_pattern(uint64_t *words, size_t count, uint64_t first, uint64_t step,
                                   hipStream_t stream) {
  return ht_launch<write_pattern>(kBlocks, kThreads, stream, words, count, first, step);
}

hipError_t ht_launch_check_pattern(const uint64_t *words, size_t count, uint64_t first,
                                   uint64_t step, unsigned long long *first_bad,
                                   unsigned long long *right, hipStream_t stream) {
  return ht_launch<check_pattern>(kBlocks, kThreads, stream, words, count, first, step, first_bad,
                                  right);
}
