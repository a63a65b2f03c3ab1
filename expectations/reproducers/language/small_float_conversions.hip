// Seven bugs in hip_fp8.h, hip_fp6.h and hip_fp4.h, with a line of output for each. A conversion
// rounds once and to nearest, saturates when it is asked to, and widens exactly (CUDA Math API).
//   hipcc --offload-arch=gfx950 small_float_conversions.hip -o small_float_conversions
#include <hip/hip_runtime.h>

#include <stdio.h>
#include <string.h>

#if !defined(__HIP_PLATFORM_NVIDIA__) && __has_include(<hip/hip_fp4.h>)
#include <hip/hip_fp6.h>
#include <hip/hip_fp8.h>
#define half_to_f16 fp4_half_to_f16  // The two headers define the same helpers.
#define half2_to_f16x2 fp4_half2_to_f16x2
#define hipbf16_to_bf16 fp4_hipbf16_to_bf16
#define hipbf162_to_bf16x2 fp4_hipbf162_to_bf16x2
#include <hip/hip_fp4.h>

__host__ __device__ unsigned bits_of(__half_raw value) {
  unsigned short bits;
  memcpy(&bits, &value, sizeof bits);
  return bits;
}

__global__ void compute(unsigned *got, float large, unsigned ones) {
  __hip_bfloat162_raw pair;
  memcpy(&pair, &ones, sizeof pair);
  got[0] = __hip_cvt_float2_to_fp8x2(make_float2(large, large), __HIP_SATFINITE, __HIP_E5M2);
  got[1] = __hip_cvt_bfloat16raw2_to_fp6x2(pair, __HIP_E2M3, hipRoundNearest);
  got[2] = bits_of(__hip_cvt_fp4_to_halfraw(2, __HIP_E2M1));
}

int main() {
  const char *calls[] = {"a saturated pair of 1e6 as e5m2, on the device",
                         "a bfloat16 pair of 1 as e2m3, on the device",
                         "the e2m1 of 1 as half, on the device",
                         "6.2e-25 as e5m2",
                         "449 as e4m3 without saturation",
                         "the double just above 0.25 as e2m1",
                         "the e2m3 of -0 as half"};
  const unsigned due[] = {0x7b7b, 0x0808, 0x3c00, 0, 0x7e, 1, 0x8000};
  unsigned got[7], *device;
  if (hipMalloc(&device, sizeof got) != hipSuccess) return 2;
  hipLaunchKernelGGL(compute, 1, 1, 0, 0, device, 1e6F, 0x3f803f80U);
  if (hipMemcpy(got, device, sizeof got, hipMemcpyDeviceToHost) != hipSuccess) return 2;
  const volatile float tiny = 0x1.8p-81F;
  got[3] = __hip_cvt_float_to_fp8(tiny, __HIP_SATFINITE, __HIP_E5M2);
  got[4] = __hip_cvt_float_to_fp8(449, __HIP_NOSAT, __HIP_E4M3);
  got[5] = __hip_cvt_double_to_fp4(0.25 + 0x1p-40, __HIP_E2M1, hipRoundNearest);
  got[6] = bits_of(__hip_cvt_fp6_to_halfraw(0x20, __HIP_E2M3));
  bool is_wrong = false;
  for (int i = 0; i < 7; i++) {
    printf("%s gave 0x%x, and 0x%x is due\n", calls[i], got[i], due[i]);
    is_wrong |= got[i] != due[i];
  }
  return is_wrong;
}
#else
int main() {
  puts("This HIP has no small floats.");
  return 2;
}
#endif
