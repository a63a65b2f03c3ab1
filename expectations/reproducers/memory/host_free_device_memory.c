// hipHostFree gives hipErrorInvalidValue for a pointer from hipMalloc (HIP's header).
//   cc -D__HIP_PLATFORM_AMD__ host_free_device_memory.c -lamdhip64
#include <hip/hip_runtime_api.h>
#include <stdio.h>

int main(void) {
  void *device;
  if (hipMalloc(&device, 8192)) return 2;
  const hipError_t status = hipHostFree(device);
  printf("hipHostFree returned %d, and should return %d\n", (int)status, (int)hipErrorInvalidValue);
  return status != hipErrorInvalidValue;
}
