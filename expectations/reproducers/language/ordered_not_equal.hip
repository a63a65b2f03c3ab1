// __hne is the ordered comparison, which is false for a NaN, and __hneu is the unordered one (CUDA
// Math API; amd_hip_bf16.h names the two the same way).
//   hipcc ordered_not_equal.hip -o ordered_not_equal
#include <hip/hip_runtime.h>

#include <hip/hip_bf16.h>
#include <hip/hip_fp16.h>
#include <stdio.h>

__global__ void compute(float *got) {
  got[0] = __hne(__ushort_as_half(0x7e00), __float2half(1));
  got[1] = __hne(__ushort_as_bfloat16(0x7fc0), __float2bfloat16(1));
}

int main() {
  const char *calls[] = {"__hne(NaN, 1) for half", "__hne(NaN, 1) for bfloat16"};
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
