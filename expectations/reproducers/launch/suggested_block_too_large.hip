// The suggested block keeps to the caller's limit, and to the kernel's own.
//   hipcc suggested_block_too_large.hip
#include <hip/hip_runtime.h>
#include <stdio.h>

__global__ void __launch_bounds__(128) bounded() {}

int main() {
  const void *kernel = (const void *)bounded;
  hipFuncAttributes its;
  int grid, limited, unlimited;
  hipLaunchKernelGGL(bounded, 1, 1, 0, 0);
  if (hipFuncGetAttributes(&its, kernel) != hipSuccess ||
      hipOccupancyMaxPotentialBlockSize(&grid, &limited, kernel, 0, 100) != hipSuccess ||
      hipOccupancyMaxPotentialBlockSize(&grid, &unlimited, kernel, 0, 0) != hipSuccess)
    return 2;
  printf("it suggests %d threads of at most 100, and %d of at most %d\n", limited, unlimited,
         its.maxThreadsPerBlock);
  return limited > 100 || unlimited > its.maxThreadsPerBlock;
}
