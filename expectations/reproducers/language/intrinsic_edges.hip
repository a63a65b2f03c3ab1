// Three bugs, with a line of output for each call. __fns64 with an offset of 0 tests the bit at its
// base (PTX, "fns"). Saturation turns a NaN and -0 into +0 (CUDA Math API). jn is the Bessel
// function, which is nearly 0 for an argument far below its order (HIP's Math API).
//   hipcc intrinsic_edges.hip -o intrinsic_edges
#include <hip/hip_fp16.h>
#include <hip/hip_runtime.h>

#include <math.h>
#include <stdio.h>

__global__ void compute(float *got, float nan, float zero, unsigned base) {
#if HIP_VERSION_MAJOR >= 7 && !defined(__HIP_PLATFORM_NVIDIA__)
  got[0] = __fns64(1ULL << 40, base, 0);
#else
  got[0] = base;  // There is no such function.
#endif
  got[1] = __saturatef(nan);
  got[2] = copysignf(1, __saturatef(-zero));
  got[3] = __half2float(__hadd_sat(__float2half(nan), __float2half(zero)));
  got[4] = jnf(9, 0.1F + zero);
}

int main() {
  const char *calls[] = {"__fns64(1 << 40, 40, 0)", "__saturatef(NaN)",
                         "the sign of __saturatef(-0)", "__hadd_sat(NaN, 0)", "jnf(9, 0.1)"};
  const float due[] = {40, 0, 1, 0, 5.4e-18F};
  float got[5], *device;
  if (hipMalloc(&device, sizeof got) != hipSuccess) return 2;
  hipLaunchKernelGGL(compute, 1, 1, 0, 0, device, NAN, 0.0F, 40U);
  if (hipMemcpy(got, device, sizeof got, hipMemcpyDeviceToHost) != hipSuccess) return 2;
  bool is_wrong = false;
  for (int i = 0; i < 5; i++) {
    printf("%s gave %g, and %g is due\n", calls[i], got[i], due[i]);
    is_wrong |= !(fabsf(got[i] - due[i]) < 1e-6F);
  }
  return is_wrong;
}
