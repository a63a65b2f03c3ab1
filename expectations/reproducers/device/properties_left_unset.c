// hipGetDeviceProperties fills `arch` and maxSharedMemoryPerMultiProcessor, and the attribute of
// cooperative launches on several devices can be asked for (hip_runtime_api.h).
//   cc -D__HIP_PLATFORM_NVIDIA__ properties_left_unset.c -lcudart -lcuda
#include <hip/hip_runtime_api.h>
#include <stdio.h>

int main(void) {
  static hipDeviceProp_t device;
  if (hipGetDeviceProperties(&device, 0)) return 2;
  int value = 0;
  const hipError_t status =
      hipDeviceGetAttribute(&value, hipDeviceAttributeCooperativeMultiDeviceLaunch, 0);
  printf("arch.hasGlobalInt32Atomics is %d, and should be 1\n", device.arch.hasGlobalInt32Atomics);
  printf("maxSharedMemoryPerMultiProcessor is %zu, and should be at least %zu\n",
         device.maxSharedMemoryPerMultiProcessor, device.sharedMemPerBlock);
  printf("asking for the attribute returned %d, and should return 0\n", (int)status);
  return !device.arch.hasGlobalInt32Atomics || status != hipSuccess ||
         device.maxSharedMemoryPerMultiProcessor < device.sharedMemPerBlock;
}
