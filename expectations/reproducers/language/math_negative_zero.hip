// expm1 and log1p of -0 are -0 (C17, F.10.3.3 and F.10.3.9, and the CUDA Math API).
//   hipcc math_negative_zero.hip -o math_negative_zero
#include <hip/hip_runtime.h>

#include <stdio.h>

__global__ void compute(float *got) {
  const volatile double zero = -0.0;
  got[0] = copysignf(1, expm1f(static_cast<float>(zero)));
  got[1] = copysign(1.0, expm1(zero));
  got[2] = copysign(1.0, log1p(zero));
}

int main() {
  const char *calls[] = {"the sign of expm1f(-0)", "the sign of expm1(-0)",
                         "the sign of log1p(-0)"};
  const float due[] = {-1, -1, -1};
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
