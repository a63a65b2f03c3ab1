// Ending a capture that has failed takes the stream out of capture mode (CUDA's programming guide,
// on invalidation; AMD's changelog for HIP 7.14 calls the opposite a bug).
//   cc -D__HIP_PLATFORM_AMD__ capture_never_ends.c -lamdhip64
#include <hip/hip_runtime_api.h>
#include <stdio.h>

int main(void) {
  hipStream_t stream;
  hipGraph_t graph;
  hipStreamCaptureStatus status;
  if (hipStreamCreate(&stream) || hipStreamBeginCapture(stream, hipStreamCaptureModeGlobal))
    return 2;
  // A capturing stream cannot be waited for, so both of these must fail.
  if (!hipStreamSynchronize(stream) || !hipStreamEndCapture(stream, &graph)) return 2;
  if (hipStreamIsCapturing(stream, &status)) return 2;
  const hipError_t wait = hipStreamSynchronize(stream);
  printf("the capture status is %d and hipStreamSynchronize returned %d, and both should be 0\n",
         (int)status, (int)wait);
  return status != hipStreamCaptureStatusNone || wait != hipSuccess;
}
