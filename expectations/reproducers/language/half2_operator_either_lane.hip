// An order between two __half2 holds when it holds in both lanes (CUDA Math API, and AMD's own <, >
// and __hble2).
//   hipcc half2_operator_either_lane.hip -o half2_operator_either_lane
#include <hip/hip_runtime.h>

#include <hip/hip_fp16.h>
#include <stdio.h>

__global__ void compute(float *got) {
  const __half2 mixed = __floats2half2_rn(1, 9);
  const __half2 fives = __float2half2_rn(5);
  got[0] = mixed <= fives;
  got[1] = mixed >= fives;
}

int main() {
  const char *calls[] = {"{1, 9} <= {5, 5}", "{1, 9} >= {5, 5}"};
  const float due[] = {0, 0};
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
