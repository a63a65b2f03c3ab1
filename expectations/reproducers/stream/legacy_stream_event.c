// A stream can wait for an event that was recorded in hipStreamLegacy (hipStreamWaitEvent).
//   cc -D__HIP_PLATFORM_AMD__ legacy_stream_event.c -lamdhip64
#include <hip/hip_runtime_api.h>
#include <stdio.h>

int main(void) {
#if defined(hipStreamLegacy)
  hipStream_t stream;
  hipEvent_t event;
  if (hipStreamCreateWithFlags(&stream, hipStreamNonBlocking) || hipEventCreate(&event) ||
      hipEventRecord(event, hipStreamLegacy))
    return 2;
  const hipError_t status = hipStreamWaitEvent(stream, event, 0);
  printf("hipStreamWaitEvent returned %d, and should return 0\n", (int)status);
  return status != hipSuccess;
#else
  puts("these headers are too old");
  return 2;
#endif
}
