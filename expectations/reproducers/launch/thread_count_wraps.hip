// A launch of more than 2^32 threads along x is refused, or runs all of its blocks.
//   hipcc thread_count_wraps.hip
#include <hip/hip_runtime.h>
#include <stdio.h>

__global__ void note_grid(unsigned *blocks) {
  if (threadIdx.x == 0 && blockIdx.x + 1 == gridDim.x) *blocks = gridDim.x;
}

int main() {
  const unsigned asked = (1 << 24) + 1;
  unsigned *blocks;
  if (hipHostMalloc((void **)&blocks, sizeof *blocks, 0) != hipSuccess) return 2;
  *blocks = 0;
  hipLaunchKernelGGL(note_grid, asked, 256, 0, 0, blocks);
  const hipError_t status = hipGetLastError();
  if (hipDeviceSynchronize() != hipSuccess) return 2;
  printf("the launch returned %d, and ran %u of %u blocks\n", status, *blocks, asked);
  return status == hipSuccess && *blocks != asked;
}
