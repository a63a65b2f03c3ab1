// A capturing stream cannot wait for work outside its capture. That gives
// hipErrorStreamCaptureIsolation (HIP's reference of error codes).
//   cc -D__HIP_PLATFORM_AMD__ capture_waits_for_outside_event.c -lamdhip64
#include <hip/hip_runtime_api.h>
#include <stdio.h>

int main(void) {
  hipStream_t capturing, outside;
  hipEvent_t event;
  if (hipStreamCreate(&capturing) || hipStreamCreate(&outside) || hipEventCreate(&event) ||
      hipEventRecord(event, outside) ||
      hipStreamBeginCapture(capturing, hipStreamCaptureModeGlobal))
    return 2;
  const hipError_t status = hipStreamWaitEvent(capturing, event, 0);
  printf("hipStreamWaitEvent returned %d, and should return %d\n", (int)status,
         (int)hipErrorStreamCaptureIsolation);
  return status != hipErrorStreamCaptureIsolation;
}
