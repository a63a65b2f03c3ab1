// A pool keeps freed memory up to its release threshold (HIP's header). Here the threshold is set
// before the pool's first allocation.
//   cc -D__HIP_PLATFORM_AMD__ threshold_before_use.c -lamdhip64
#include <hip/hip_runtime_api.h>
#include <stdint.h>
#include <stdio.h>

enum { BLOCK = 128 << 20 };

int main(void) {
  hipMemPool_t pool;
  void *block;
  uint64_t threshold = UINT64_MAX, reserved;
  if (hipDeviceGetDefaultMemPool(&pool, 0) ||
      hipMemPoolSetAttribute(pool, hipMemPoolAttrReleaseThreshold, &threshold) ||
      hipMallocAsync(&block, BLOCK, NULL) || hipFreeAsync(block, NULL) ||
      hipStreamSynchronize(NULL) ||
      hipMemPoolGetAttribute(pool, hipMemPoolAttrReservedMemCurrent, &reserved))
    return 2;
  printf("the pool keeps %d MiB, and should keep %d at least\n", (int)(reserved >> 20),
         BLOCK >> 20);
  return reserved < BLOCK;
}
