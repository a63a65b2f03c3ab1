// HIP 5.7 on CUDA hands a hip_Memcpy2D to the driver unconverted, where hipMemoryType's numbers
// mean other things. Link it with -lcudart -lcuda.
#include <hip/hip_runtime_api.h>
#include <stdio.h>

int main(void) {
  char host[16] = {0};
  void *device;
  if (hipMalloc(&device, sizeof host)) return 2;
  const hip_Memcpy2D copy = {.srcMemoryType = (int)hipMemoryTypeHost,
                             .srcHost = host,
                             .srcPitch = sizeof host,
                             .dstMemoryType = (int)hipMemoryTypeDevice,
                             .dstDevice = (hipDeviceptr_t)device,
                             .dstPitch = sizeof host,
                             .WidthInBytes = sizeof host,
                             .Height = 1};
  const hipError_t status = hipMemcpyParam2D(&copy);
  printf("hipMemcpyParam2D returned %d, and should return 0\n", (int)status);
  return status != hipSuccess;
}
