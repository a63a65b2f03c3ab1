// __hgt2 and __hisnan2 give 1 in a lane where the test holds, and otherwise 0 (their comments in
// amd_hip_bf16.h).
//   hipcc bfloat162_high_lane.hip -o bfloat162_high_lane
#include <hip/hip_runtime.h>

#include <hip/hip_bf16.h>
#include <stdio.h>

__device__ __hip_bfloat162 pair(float low, float high) {
  return __halves2bfloat162(__float2bfloat16(low), __float2bfloat16(high));
}

__global__ void compute(float *got) {
  got[0] = __high2float(__hgt2(pair(1, 1), pair(2, 2)));
  got[1] = __high2float(__hisnan2(pair(1, 1)));
}

int main() {
  const char *calls[] = {"the high lane of __hgt2({1, 1}, {2, 2})",
                         "the high lane of __hisnan2({1, 1})"};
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
