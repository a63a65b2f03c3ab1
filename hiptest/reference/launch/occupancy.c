// How many blocks run at once.
#include "hiptest/reference/launch/kernel.h"

static hipError_t find_with_flags(const void *kernel, unsigned flags, kernel_entry **entry) {
  if (flags > hipOccupancyDisableCachingOverride) return hipErrorInvalidValue;
  return kernel_find(kernel, entry);
}

static hipError_t count_blocks(int *blocks, const void *kernel, int threads, size_t shared_bytes,
                               unsigned flags) {
  if (!blocks || threads <= 0) return hipErrorInvalidValue;
  kernel_entry *entry;
  TRY(find_with_flags(kernel, flags, &entry));
  *blocks = blocks_per_unit(entry, threads, shared_bytes);
  return hipSuccess;
}

hipError_t hipOccupancyMaxActiveBlocksPerMultiprocessor(int *blocks, const void *f, int blockSize,
                                                        size_t dynSharedMem) {
  return API_CALL(count_blocks(blocks, f, blockSize, dynSharedMem, 0));
}

hipError_t hipOccupancyMaxActiveBlocksPerMultiprocessorWithFlags(int *blocks, const void *f,
                                                                 int blockSize, size_t dynSharedMem,
                                                                 unsigned flags) {
  return API_CALL(count_blocks(blocks, f, blockSize, dynSharedMem, flags));
}

hipError_t hipModuleOccupancyMaxActiveBlocksPerMultiprocessor(int *blocks, hipFunction_t f,
                                                              int blockSize, size_t dynSharedMem) {
  return API_CALL(count_blocks(blocks, f, blockSize, dynSharedMem, 0));
}

hipError_t hipModuleOccupancyMaxActiveBlocksPerMultiprocessorWithFlags(int *blocks, hipFunction_t f,
                                                                       int blockSize,
                                                                       size_t dynSharedMem,
                                                                       unsigned flags) {
  return API_CALL(count_blocks(blocks, f, blockSize, dynSharedMem, flags));
}

static hipError_t suggest(int *blocks, int *threads, const void *kernel, size_t shared_bytes,
                          int limit, unsigned flags) {
  if (!blocks || !threads || limit < 0) return hipErrorInvalidValue;
  kernel_entry *entry;
  TRY(find_with_flags(kernel, flags, &entry));
  *threads = limit && limit < entry->max_threads ? limit : entry->max_threads;
  *blocks = blocks_per_unit(entry, *threads, shared_bytes) * COMPUTE_UNITS;
  return hipSuccess;
}

hipError_t hipOccupancyMaxPotentialBlockSize(int *grid, int *block, const void *f,
                                             size_t dynSharedMem, int limit) {
  return API_CALL(suggest(grid, block, f, dynSharedMem, limit, 0));
}

hipError_t hipModuleOccupancyMaxPotentialBlockSize(int *grid, int *block, hipFunction_t f,
                                                   size_t dynSharedMem, int limit) {
  return API_CALL(suggest(grid, block, f, dynSharedMem, limit, 0));
}

hipError_t hipModuleOccupancyMaxPotentialBlockSizeWithFlags(int *grid, int *block, hipFunction_t f,
                                                            size_t dynSharedMem, int limit,
                                                            unsigned flags) {
  return API_CALL(suggest(grid, block, f, dynSharedMem, limit, flags));
}

#if HAS_AVAILABLE_SHARED_MEMORY
static hipError_t available_shared(size_t *size, const void *kernel, int blocks, int threads) {
  kernel_entry *entry;
  TRY(kernel_find(kernel, &entry));
  if (!size || blocks <= 0 || threads <= 0 || blocks > blocks_per_unit(entry, threads, 0))
    return hipErrorInvalidValue;
  *size = (size_t)entry->max_dynamic_shared;
  return hipSuccess;
}

hipError_t hipOccupancyAvailableDynamicSMemPerBlock(size_t *size, const void *f, int blocks,
                                                    int blockSize) {
  return API_CALL(available_shared(size, f, blocks, blockSize));
}
#endif
