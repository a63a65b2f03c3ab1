// hipStreamLegacy is a stream, so it has a device (hipStreamGetDevice).
//   cc -D__HIP_PLATFORM_AMD__ legacy_stream_queries.c -lamdhip64
#include <hip/hip_runtime_api.h>
#include <stdio.h>

int main(void) {
#if defined(hipStreamLegacy)
  hipDevice_t device;
  const hipError_t status = hipStreamGetDevice(hipStreamLegacy, &device);
  printf("hipStreamGetDevice returned %d, and should return 0\n", (int)status);
  return status != hipSuccess;
#else
  puts("these headers are too old");
  return 2;
#endif
}
