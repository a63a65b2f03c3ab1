// __sad gives |x - y| + z (HIP's Math API, "Integer intrinsics"), and its unsigned result holds the
// distance between any two ints.
//   hipcc sad_overflow.hip -o sad_overflow
#include <hip/hip_runtime.h>

#include <stdio.h>

__global__ void compute(float *got) {
  const volatile int large = 2000000000;
  got[0] = __sad(-large, large, 0);
  got[1] = __sad(large, -large, 0);
}

int main() {
  const char *calls[] = {"__sad(-2e9, 2e9, 0)", "__sad(2e9, -2e9, 0)"};
  const float due[] = {4e9F, 4e9F};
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
