// An order between two __hip_bfloat162 holds when it holds lane by lane (CUDA Math API, and AMD's
// own __hblt2 and its kin).
//   hipcc bfloat162_operator_wrong_lane.hip -o bfloat162_operator_wrong_lane
#include <hip/hip_runtime.h>

#include <hip/hip_bf16.h>
#include <stdio.h>

__device__ __hip_bfloat162 pair(float low, float high) {
  return __halves2bfloat162(__float2bfloat16(low), __float2bfloat16(high));
}

__global__ void compute(float *got) {
  got[0] = pair(1, 9) < pair(5, 5);
  got[1] = pair(1, 9) <= pair(5, 5);
  got[2] = pair(9, 1) > pair(5, 5);
  got[3] = pair(9, 1) >= pair(5, 5);
}

int main() {
  const char *calls[] = {"{1, 9} < {5, 5}", "{1, 9} <= {5, 5}", "{9, 1} > {5, 5}",
                         "{9, 1} >= {5, 5}"};
  const float due[] = {0, 0, 0, 0};
  float got[4], *device;
  if (hipMalloc(&device, sizeof got) != hipSuccess) return 2;
  compute<<<1, 1>>>(device);
  if (hipGetLastError() != hipSuccess) return 2;
  if (hipMemcpy(got, device, sizeof got, hipMemcpyDeviceToHost) != hipSuccess) return 2;
  bool is_wrong = false;
  for (int i = 0; i < 4; i++) {
    printf("%s gave %g, and %g is due\n", calls[i], got[i], due[i]);
    is_wrong |= got[i] != due[i];
  }
  return is_wrong;
}
