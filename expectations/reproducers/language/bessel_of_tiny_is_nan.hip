// jn is the Bessel function, which is close to 0 for an order above 0 and a tiny argument. Only a
// NaN or a negative order gives a NaN (CUDA's Math API).
//   nvcc -x cu -D__HIP_PLATFORM_NVIDIA__ -I$HIP_PATH/include bessel_of_tiny_is_nan.hip
#include <hip/hip_runtime.h>

#include <math.h>
#include <stdio.h>
#include <initializer_list>

__global__ void compute(float x, float *got) {
  *got = jnf(3, x);
}

int main() {
  float got, *device;
  if (hipMalloc(&device, sizeof got) != hipSuccess) return 2;
  bool is_wrong = false;
  for (const float x : {0x1p-149F, 1e-30F, 1e-10F}) {
    compute<<<1, 1>>>(x, device);
    if (hipGetLastError() != hipSuccess) return 2;
    if (hipMemcpy(&got, device, sizeof got, hipMemcpyDeviceToHost) != hipSuccess) return 2;
    printf("jnf(3, %g) gave %g, and about 0 is due\n", x, got);
    is_wrong |= !(fabsf(got) < 1e-6F);
  }
  return is_wrong;
}
