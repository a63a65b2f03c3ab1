// A request that fails for want of memory takes none. This one asks a pool for a little more than
// is free, so run it on a device that is otherwise idle.
//   cc -D__HIP_PLATFORM_AMD__ failed_pool_request_keeps_memory.c -lamdhip64
#include <hip/hip_runtime_api.h>
#include <stdio.h>
#include <stdlib.h>

enum { MIB = 1 << 20 };

int main(void) {
  size_t before, after, total;
  void *held, *refused;
  if (hipMalloc(&held, 1024 * (size_t)MIB) || hipMemGetInfo(&before, &total) ||
      hipMallocAsync(&refused, before + 256 * (size_t)MIB, NULL) != hipErrorOutOfMemory ||
      hipDeviceSynchronize() || hipMemGetInfo(&after, &total))
    return 2;
  printf("%zu MiB are free, and about %zu should be\n", after / MIB, before / MIB);
  fflush(stdout);
  _Exit(after < before / 2);  // The runtime that has this bug also crashes as it shuts down.
}
