// __hfma is a fused multiply-add (its comment in amd_hip_bf16.h), which rounds once (IEEE 754).
// Here the product is a tie, and the addend breaks it.
//   hipcc bfloat16_fma_rounding.hip -o bfloat16_fma_rounding
#include <hip/hip_runtime.h>

#include <hip/hip_bf16.h>
#include <stdio.h>

__global__ void compute(float *got) {
  const volatile float operands[] = {1.0078125F, 1.5F, 1e-20F};
  const __hip_bfloat16 x = __float2bfloat16(operands[0]);
  const __hip_bfloat16 y = __float2bfloat16(operands[1]);
  const __hip_bfloat16 z = __float2bfloat16(operands[2]);
  got[0] = __bfloat162float(__hfma(x, y, __hneg(z)));
  got[1] = __bfloat162float(__hfma(__hneg(x), y, z));
}

int main() {
  const char *calls[] = {"__hfma(1.0078125, 1.5, -1e-20)", "__hfma(-1.0078125, 1.5, 1e-20)"};
  const float due[] = {1.5078125F, -1.5078125F};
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
