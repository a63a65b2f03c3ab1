// hipFree leaves nothing behind of a block that had an IPC handle.
//   cc -D__HIP_PLATFORM_AMD__ exported_block_leaks.c -lamdhip64
// The heap shows libdrm's record of each block, where hipMemGetInfo may miss the block itself.
#include <hip/hip_runtime_api.h>
#include <malloc.h>
#include <stdio.h>

#if !__GLIBC_PREREQ(2, 33)
#define mallinfo2 mallinfo
#endif

// A smaller block would be part of one that the runtime keeps anyway.
enum { BYTES = (2 << 20) + 4, ROUNDS = 25, WINDOWS = 5 };

int main(void) {
  long kept = 0;
  for (int window = 0; window < WINDOWS; window++) {
    const size_t before = mallinfo2().uordblks;
    for (int round = 0; round < ROUNDS; round++) {
      void *block;
      hipIpcMemHandle_t handle;
      if (hipMalloc(&block, BYTES) || hipIpcGetMemHandle(&handle, block) || hipFree(block))
        return 2;
    }
    kept = (long)(mallinfo2().uordblks - before) / ROUNDS;
    printf("each block kept %ld bytes\n", kept);
  }
  return kept > 50;
}
