// __hbneu2 is true when both lanes differ (CUDA Math API, and AMD's own __hbne2 and __hbneu2 for
// __half2).
//   hipcc bfloat162_both_differ.hip -o bfloat162_both_differ
#include <hip/hip_runtime.h>

#include <hip/hip_bf16.h>
#include <stdio.h>

__device__ __hip_bfloat162 pair(float low, float high) {
  return __halves2bfloat162(__float2bfloat16(low), __float2bfloat16(high));
}

__global__ void compute(float *got) {
  got[0] = __hbneu2(pair(1, 2), pair(1, 3));
  got[1] = __hbneu2(pair(1, 2), pair(3, 2));
}

int main() {
  const char *calls[] = {"__hbneu2({1, 2}, {1, 3})", "__hbneu2({1, 2}, {3, 2})"};
  const float due[] = {0, 0};
  float got[2], *device;
  if (hipMalloc(&device, sizeof got) != hipSuccess) return 2;
  compute<<<1, 1>>>(device);
  if (hipGetLastError() != hipSuccess) return 2;
  if (hipMemcpy(got, device, sizeof got, hipMemcpyDeviceToHost) != hipSuccess) return 2;
  bool is_wrong = false;
  for (int i = 0; i < 2; i++) {
    printf("%s gave %g, and %g is due\n", calls[i], got[i], due[i]);
    is_wrong |= got[i] != due[i];
  }
  return is_wrong;
}
