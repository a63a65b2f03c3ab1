// A pool may be destroyed while a block of it lives (CUDA's documentation of cudaMemPoolDestroy).
// The driver then uses freed host memory. Link this with -lcudart, and have glibc overwrite that:
//   MALLOC_PERTURB_=165 GLIBC_TUNABLES=glibc.malloc.tcache_count=0 ./a.out
// It crashes in hipStreamSynchronize. With an argument it frees the block first, and does not.
#include <hip/hip_runtime_api.h>
#include <stdbool.h>
#include <stdio.h>

enum { SMALL = 4096, LARGE = 4 << 20 };

static const hipMemPoolProps PROPERTIES = {.allocType = hipMemAllocationTypePinned,
                                           .location = {hipMemLocationTypeDevice, 0}};

static bool use_and_destroy_a_pool(bool block_outlives_pool) {
  hipMemPool_t pool;
  void *block;
  if (hipMemPoolCreate(&pool, &PROPERTIES) || hipDeviceSetMemPool(0, pool) ||
      hipMallocFromPoolAsync(&block, SMALL, pool, NULL))
    return false;
  if (block_outlives_pool && hipMemPoolDestroy(pool)) return false;
  if (hipMemset(block, 1, SMALL) || hipDeviceSynchronize()) return false;
  if (hipFree(block) || hipDeviceSynchronize()) return false;
  return block_outlives_pool || !hipMemPoolDestroy(pool);
}

static bool use_other_pools(void) {
  hipMemPool_t pools[2];
  if (hipDeviceGetDefaultMemPool(&pools[0], 0) || hipMemPoolCreate(&pools[1], &PROPERTIES))
    return false;
  for (int i = 0; i < 2; i++) {
    void *block;
    if (hipMallocFromPoolAsync(&block, LARGE, pools[i], NULL) || hipFreeAsync(block, NULL) ||
        hipStreamSynchronize(NULL))
      return false;
  }
  return !hipMemPoolDestroy(pools[1]);
}

int main(int count, char **arguments) {
  (void)arguments;
  if (!use_and_destroy_a_pool(count == 1)) return 2;
  const bool works = use_other_pools();
  puts(works ? "other pools still work" : "other pools fail, and should work");
  return !works;
}
