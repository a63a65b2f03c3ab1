// hipStreamPerThread is a stream like any other to hipConfigureCall and hipLaunchByPtr.
//   hipcc launch_by_ptr_per_thread.hip
#include <hip/hip_runtime.h>
#include <stdio.h>

__global__ void count(int *launches) {
  ++*launches;
}

int main() {
#ifdef __HIP_PLATFORM_NVIDIA__
  puts("HIP on CUDA has no hipLaunchByPtr");
  return 2;
#else
  int *launches;
  if (hipHostMalloc((void **)&launches, sizeof *launches, 0) != hipSuccess) return 2;
  hipLaunchKernelGGL(count, 1, 1, 0, 0, launches);
  if (hipDeviceSynchronize() != hipSuccess) return 2;
  *launches = 0;
  if (hipConfigureCall(1, 1, 0, hipStreamPerThread) != hipSuccess ||
      hipSetupArgument(&launches, sizeof launches, 0) != hipSuccess)
    return 2;
  const hipError_t status = hipLaunchByPtr((const void *)count);
  if (hipDeviceSynchronize() != hipSuccess) return 2;
  printf("hipLaunchByPtr returned %d and ran %d kernels, where 0 and 1 are due\n", status,
         *launches);
  return status != hipSuccess || *launches != 1;
#endif
}
