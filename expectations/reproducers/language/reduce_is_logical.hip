// __reduce_and_sync, __reduce_or_sync and __reduce_xor_sync combine bits, whatever the mask (HIP's
// "Warp reduction functions").
//   hipcc reduce_is_logical.hip -o reduce_is_logical
#include <hip/hip_runtime.h>

#include <stdio.h>

__global__ void compute([[maybe_unused]] unsigned *got) {
#if HIP_VERSION_MAJOR >= 7 || __CUDA_ARCH__ >= 800
  if (threadIdx.x == 1) return;
  const unsigned long long mask = 5;
  const unsigned value = threadIdx.x == 0 ? 6 : 12;
  got[0] = __reduce_and_sync(mask, value);
  got[1] = __reduce_or_sync(mask, value);
  got[2] = __reduce_xor_sync(mask, value);
#endif
}

int main() {
  const char *names[] = {"and", "or", "xor"};
  const unsigned due[] = {4, 14, 10};
  unsigned got[3], *device;
  if (hipMalloc(&device, sizeof got) != hipSuccess) return 2;
  hipLaunchKernelGGL(compute, 1, 3, 0, 0, device);
  if (hipMemcpy(got, device, sizeof got, hipMemcpyDeviceToHost) != hipSuccess) return 2;
  bool is_wrong = false;
  for (int i = 0; i < 3; i++) {
    printf("6 %s 12 gave %u, and %u is due\n", names[i], got[i], due[i]);
    is_wrong |= got[i] != due[i];
  }
  return is_wrong;
}
