// An assertion that holds does nothing (HIP's "Kernel language C++ support"). Where this program
// meets the bug, its kernel traps. To see that without a GPU, look for "trap" in the output of the
// second command.
//   hipcc assert_lacks_parentheses.hip -o assert_lacks_parentheses
//   hipcc -ptx assert_lacks_parentheses.hip -o /dev/stdout
#include <assert.h>
#include <stdio.h>

#include <hip/hip_runtime.h>

__global__ void check() {
  [[maybe_unused]] const int one = 1, two = 2;
  assert(one < two);
}

int main() {
  int count;
  if (hipGetDeviceCount(&count) != hipSuccess) return 2;
  hipLaunchKernelGGL(check, 1, 1, 0, 0);
  const hipError_t status = hipDeviceSynchronize();
  printf("assert(1 < 2) gave %s\n", hipGetErrorName(status));
  return status != hipSuccess;
}
