// A conversion's suffix names its rounding: rz toward zero, ru up and rd down (CUDA Math API, and
// AMD's own conversions of float). Above 2048, half holds only even numbers.
//   hipcc integer_to_half_rounding.hip -o integer_to_half_rounding
#include <hip/hip_runtime.h>

#include <hip/hip_fp16.h>
#include <stdio.h>

__global__ void compute(float *got) {
  got[0] = __half2float(__int2half_rz(2051));
  got[1] = __half2float(__int2half_ru(2049));
  got[2] = __half2float(__int2half_rd(2051));
}

int main() {
  const char *calls[] = {"__int2half_rz(2051)", "__int2half_ru(2049)", "__int2half_rd(2051)"};
  const float due[] = {2050, 2050, 2050};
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
