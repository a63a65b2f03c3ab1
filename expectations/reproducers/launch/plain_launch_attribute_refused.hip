// A launch whose attribute says that it is not cooperative is an ordinary launch.
//   hipcc plain_launch_attribute_refused.hip
#include <hip/hip_runtime.h>
#include <stdio.h>

__global__ void count(int *launches) {
  ++*launches;
}

int main() {
#if HIP_VERSION_MAJOR < 7
  puts("these headers are too old");
  return 2;
#else
  int *launches;
  if (hipHostMalloc((void **)&launches, sizeof *launches, 0) != hipSuccess) return 2;
  hipLaunchKernelGGL(count, 1, 1, 0, 0, launches);
  if (hipDeviceSynchronize() != hipSuccess) return 2;
  *launches = 0;
  hipLaunchAttribute attribute = {};
  attribute.id = hipLaunchAttributeCooperative;
  attribute.val.cooperative = 0;
  void *arguments[] = {&launches};
  const hipLaunchConfig_t config = {dim3(1), dim3(1), 0, nullptr, &attribute, 1};
  const hipError_t status = hipLaunchKernelExC(&config, (const void *)count, arguments);
  if (hipDeviceSynchronize() != hipSuccess) return 2;
  printf("hipLaunchKernelExC returned %d and ran %d kernels, where 0 and 1 are due\n", status,
         *launches);
  return status != hipSuccess || *launches != 1;
#endif
}
