// A block from malloc suits any fundamental type that fits in it (C17, 7.22.3), and in a kernel it
// is aligned to 16 bytes (CUDA C++ Programming Guide, "Dynamic global memory allocation").
//   hipcc device_malloc_alignment.hip -o device_malloc_alignment
#include <hip/hip_runtime.h>

#include <stdint.h>
#include <stdio.h>

constexpr int kBlocks = 64;

__global__ void allocate(void **blocks) {
  blocks[threadIdx.x] = malloc(24);
}

int main() {
  void *blocks[kBlocks], **device;
  if (hipMalloc(&device, sizeof blocks) != hipSuccess) return 2;
  allocate<<<1, kBlocks>>>(device);
  if (hipGetLastError() != hipSuccess) return 2;
  if (hipMemcpy(blocks, device, sizeof blocks, hipMemcpyDeviceToHost) != hipSuccess) return 2;
  int misaligned = 0;
  for (void *block : blocks) {
    if (!block) return 2;
    misaligned += reinterpret_cast<uintptr_t>(block) % 16 != 0;
  }
  printf("%d of %d blocks of 24 bytes are not aligned to 16, and 0 is due\n", misaligned, kBlocks);
  return misaligned != 0;
}
