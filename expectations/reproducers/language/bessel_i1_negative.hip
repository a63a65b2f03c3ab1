// cyl_bessel_i1 is odd, and is within 6 ULP everywhere (OCML.md, "Supported functions").
//   hipcc bessel_i1_negative.hip -o bessel_i1_negative
#include <hip/hip_runtime.h>

#include <stdio.h>

__global__ void compute(float *got) {
  const volatile double ten = 10;
  got[0] = cyl_bessel_i1(ten);
  got[1] = cyl_bessel_i1(-ten);
}

int main() {
  const char *calls[] = {"cyl_bessel_i1(10)", "cyl_bessel_i1(-10)"};
  const float due[] = {2670.9883F, -2670.9883F};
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
