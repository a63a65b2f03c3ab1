// The comparisons whose names end in u are unordered, and so true for a NaN (CUDA Math API, and
// AMD's own __hequ2 and __hltu2).
//   hipcc half2_unordered_both.hip -o half2_unordered_both
#include <hip/hip_runtime.h>

#include <hip/hip_fp16.h>
#include <stdio.h>

__global__ void compute(float *got) {
  const __half2 nan = __half2half2(__ushort_as_half(0x7e00));
  const __half2 one = __float2half2_rn(1);
  got[0] = __hbequ2(nan, one);
  got[1] = __hbltu2(nan, one);
}

int main() {
  const char *calls[] = {"__hbequ2({NaN, NaN}, {1, 1})", "__hbltu2({NaN, NaN}, {1, 1})"};
  const float due[] = {1, 1};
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
