// hipDrvLaunchKernelEx takes packed arguments in `extra`, as hipModuleLaunchKernel does.
//   hipcc driver_launch_drops_extra.hip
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
  hipFunction_t function;
  if (hipGetFuncBySymbol(&function, (const void *)count) != hipSuccess) return 2;
  size_t size = sizeof launches;
  void *extra[] = {HIP_LAUNCH_PARAM_BUFFER_POINTER, &launches, HIP_LAUNCH_PARAM_BUFFER_SIZE, &size,
                   HIP_LAUNCH_PARAM_END};
  const HIP_LAUNCH_CONFIG config = {1, 1, 1, 1, 1, 1, 0, nullptr, nullptr, 0};
  const hipError_t status = hipDrvLaunchKernelEx(&config, function, nullptr, extra);
  if (hipDeviceSynchronize() != hipSuccess) return 2;
  printf("hipDrvLaunchKernelEx returned %d and ran %d kernels, where 0 and 1 are due\n", status,
         *launches);
  return status != hipSuccess || *launches != 1;
#endif
}
