// Mutations of the device heap. heap_faults.c describes them.
#ifndef HIPTEST_FAULTS_DEVICELIB_HEAP_H_
#define HIPTEST_FAULTS_DEVICELIB_HEAP_H_

#include "hiptest/faults/kit/mutant.h"

namespace {
namespace ht_mutant {

// Wrong blocks come from here, so that using and freeing them cannot harm the real heap.
constexpr size_t kArenaBytes = 1 << 16;
constexpr size_t kBlockAlignment = 16;
alignas(kBlockAlignment) __device__ char arena[2 * kArenaBytes];
__device__ unsigned long long arena_used;

constexpr size_t kHeapBytes = 8 << 20;
__device__ unsigned long long ever_given;

// The next block will start `step` bytes after this one.
__device__ void *from_arena(size_t step) {
  return arena + atomicAdd(&arena_used, step / kBlockAlignment * kBlockAlignment) % kArenaBytes;
}

__device__ inline void *allocate(size_t size) {
  if (HT_MUTATION(heap_returns_null)) return nullptr;
  if (size > kBlockAlignment && size <= kArenaBytes) {
    if (HT_MUTATION(heap_gives_one_block_twice)) return from_arena(0);
    if (HT_MUTATION(heap_blocks_overlap)) return from_arena(size / 2);
    if (HT_MUTATION(heap_block_is_too_short)) return from_arena(size - 1);
    if (size < kArenaBytes / 2 && HT_MUTATION(heap_block_is_misaligned)) {
      return static_cast<char *>(from_arena(size + 2 * kBlockAlignment)) + 8;
    }
  }
  // Blocks are still freed, so that the real heap is as it was for the next scenario.
  if (HT_MUTATION(heap_never_reuses_memory) && atomicAdd(&ever_given, size) > kHeapBytes)
    return nullptr;
  return malloc(size);
}

__device__ inline void release(void *block) {
  const uintptr_t offset = reinterpret_cast<uintptr_t>(block) - reinterpret_cast<uintptr_t>(arena);
  if (offset >= sizeof arena) free(block);
}

__device__ inline void *copy(void *to, const void *from, size_t size) {
  memcpy(to, from, size % 4 && HT_MUTATION(device_memcpy_drops_tail) ? size - size % 4 : size);
  return static_cast<char *>(to) + (HT_MUTATION(device_memcpy_returns_its_end) ? size : 0);
}

// The wider fill stays inside an aligned word that the real one touches.
__device__ inline void *fill(void *to, int value, size_t size) {
  const size_t past = (reinterpret_cast<uintptr_t>(to) + size) % 4;
  return memset(
      to, value,
      size && past && HT_MUTATION(device_memset_fills_whole_words) ? size + 4 - past : size);
}

}  // namespace ht_mutant
}  // namespace

#undef malloc
#undef free
#define malloc(size) ht_mutant::allocate(size)
#define free(block) ht_mutant::release(block)
#define memcpy(to, from, size) ht_mutant::copy(to, from, size)
#define memset(to, value, size) ht_mutant::fill(to, value, size)

#endif  // HIPTEST_FAULTS_DEVICELIB_HEAP_H_
