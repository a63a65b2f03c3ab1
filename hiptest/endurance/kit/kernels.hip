#include "hiptest/common/kernel.h"

#include "hiptest/endurance/kit/kernels.h"
#include "hiptest/endurance/kit/mark.h"

__device__ unsigned symbol_cells[MAX_CELLS];

namespace {

__global__ void mark_cell(unsigned *cell, const unsigned *before, unsigned mark) {
  leave_mark(cell, before, mark);
}

__global__ void mark_cell_widely(unsigned *cell, const unsigned *before, wide_mark parts) {
  unsigned mark = 0;
  for (const unsigned part : parts.words) mark += part;
  leave_mark(cell, before, mark);
}

__global__ void census(unsigned *cell, const unsigned *cells, unsigned count) {
  unsigned marked = 0;
  // From the end, since the last to be marked is the likeliest to be late.
  for (unsigned i = count; i-- > 0;) marked += cells[i] != 0;
  *cell += marked;
}

// Each block takes one run of words, which suits a GPU's warps and a CPU's caches alike.
__device__ size_t start_of_share(size_t begin, size_t end, size_t block) {
  const size_t share = ((end - begin) / gridDim.x / 32 + 1) * 32;
  return share * block < end - begin ? begin + share * block : end;
}

__global__ void paint(uint64_t *words, size_t begin, size_t end, pattern with) {
  paint_words(words, start_of_share(begin, end, blockIdx.x) + threadIdx.x,
              start_of_share(begin, end, blockIdx.x + 1), blockDim.x, with);
}

__global__ void inspect(uint64_t *words, size_t count, picture expected, findings *total) {
  const findings own =
      inspect_words(words, start_of_share(0, count, blockIdx.x) + threadIdx.x,
                    start_of_share(0, count, blockIdx.x + 1), blockDim.x, &expected);
  if (own.right_words) atomicAdd(&total->right_words, own.right_words);
  if (~own.first_bad_word) atomicMin(&total->first_bad_word, own.first_bad_word);
}

__global__ void dent(uint8_t *bytes, picture p) {
  const size_t at = (p.width * p.height * p.depth - 1) * threadIdx.x / (DENTS - 1);
  const size_t x = at % p.width, y = at / p.width % p.height, z = at / p.width / p.height;
  bytes[offset_in(p.to, x, y, z)] = ~eight_bytes_at(p.source, offset_in(p.from, x, y, z));
}

__global__ void roll_call(unsigned long long *sum) {
  const size_t place = (size_t{blockIdx.z} * gridDim.y + blockIdx.y) * gridDim.x + blockIdx.x;
  if (threadIdx.x == blockDim.x - 1)
    atomicAdd(sum, static_cast<unsigned long long>(ht_noise(blockDim.x, place)));
}

}  // namespace

const void *mark_kernel(void) {
  return ht_kernel_address<mark_cell>();
}

const void *wide_mark_kernel(void) {
  return ht_kernel_address<mark_cell_widely>();
}

const void *census_kernel(void) {
  return ht_kernel_address<census>();
}

const void *cells_symbol(void) {
  return ht_symbol(symbol_cells);
}

hipError_t launch_paint(uint64_t *words, size_t begin, size_t end, pattern with, unsigned blocks,
                        unsigned threads, hipStream_t stream) {
  return ht_launch<paint>(blocks, threads, stream, words, begin, end, with);
}

hipError_t launch_inspect(uint64_t *words, size_t count, const picture *expected, findings *total,
                          unsigned blocks, unsigned threads, hipStream_t stream) {
  return ht_launch<inspect>(blocks, threads, stream, words, count, *expected, total);
}

hipError_t launch_dent(uint8_t *bytes, const picture *expected, hipStream_t stream) {
  return ht_launch<dent>(1, DENTS, stream, bytes, *expected);
}

hipError_t launch_roll_call(unsigned long long *sum, dim3 grid, unsigned threads,
                            hipStream_t stream) {
  return ht_launch<roll_call>(grid, threads, stream, sum);
}
