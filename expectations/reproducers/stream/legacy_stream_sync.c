// Waiting for the null stream waits for the blocking streams too (hipStreamSynchronize).
//   cc -D__HIP_PLATFORM_AMD__ legacy_stream_sync.c -lamdhip64
#include <hip/hip_runtime_api.h>
#include <stdio.h>
#include <unistd.h>

#if defined(hipStreamLegacy)
static void stall(void *unused) {
  (void)unused;
  usleep(500000);
}
#endif

int main(void) {
#if defined(hipStreamLegacy)
  hipStream_t stream;
  if (hipStreamCreate(&stream) || hipStreamSynchronize(hipStreamLegacy) ||
      hipLaunchHostFunc(stream, stall, NULL) || hipStreamSynchronize(hipStreamLegacy))
    return 2;
  const hipError_t status = hipStreamQuery(stream);
  printf("hipStreamQuery then returned %d, and should return 0\n", (int)status);
  return hipDeviceSynchronize() ? 2 : status != hipSuccess;
#else
  puts("these headers are too old");
  return 2;
#endif
}
