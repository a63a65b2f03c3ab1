// Work in the null stream would depend on a blocking stream that is capturing, and gives
// hipErrorStreamCaptureImplicit (HIP's reference of error codes).
//   cc -D__HIP_PLATFORM_AMD__ null_stream_during_capture.c -lamdhip64
#include <hip/hip_runtime_api.h>
#include <stdio.h>

int main(void) {
  void *device;
  hipStream_t stream;
  if (hipMalloc(&device, 64) || hipStreamCreate(&stream) ||
      hipStreamBeginCapture(stream, hipStreamCaptureModeGlobal))
    return 2;
  const hipError_t status = hipMemsetAsync(device, 1, 64, NULL);
  printf("hipMemsetAsync returned %d, and should return %d\n", (int)status,
         (int)hipErrorStreamCaptureImplicit);
  return status != hipErrorStreamCaptureImplicit;
}
