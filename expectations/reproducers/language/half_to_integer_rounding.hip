// A conversion's suffix names its rounding: rn to nearest, ru up and rd down (CUDA Math API, and
// AMD's own conversions of float).
//   hipcc half_to_integer_rounding.hip -o half_to_integer_rounding
#include <hip/hip_runtime.h>

#include <hip/hip_fp16.h>
#include <stdio.h>

__global__ void compute(float *got) {
  got[0] = __half2int_rn(__float2half(1.75F));
  got[1] = __half2int_ru(__float2half(1.25F));
  got[2] = __half2int_rd(__float2half(-1.25F));
}

int main() {
  const char *calls[] = {"__half2int_rn(1.75)", "__half2int_ru(1.25)", "__half2int_rd(-1.25)"};
  const float due[] = {2, 2, -2};
  float got[3], *device;
  if (hipMalloc(&device, sizeof got) != hipSuccess) return 2;
  compute<<<1, 1>>>(device);
  if (hipGetLastError() != hipSuccess) return 2;
  if (hipMemcpy(got, device, sizeof got, hipMemcpyDeviceToHost) != hipSuccess) return 2;
  bool is_wrong = false;
  for (int i = 0; i < 3; i++) {
    printf("%s gave %g, and %g is due\n", calls[i], got[i], due[i]);
    is_wrong |= got[i] != due[i];
  }
  return is_wrong;
}
