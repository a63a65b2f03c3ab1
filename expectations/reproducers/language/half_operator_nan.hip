// With a NaN, <= and >= are false (IEEE 754, the CUDA Math API, and AMD's own __hle and __hge).
//   hipcc half_operator_nan.hip -o half_operator_nan
#include <hip/hip_runtime.h>

#include <hip/hip_fp16.h>
#include <stdio.h>

__global__ void compute(float *got) {
  const __half nan = __ushort_as_half(0x7e00);
  const __half one = __float2half(1);
  got[0] = nan <= one;
  got[1] = nan >= one;
}

int main() {
  const char *calls[] = {"NaN <= 1", "NaN >= 1"};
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
