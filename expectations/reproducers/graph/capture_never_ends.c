// Ending a capture that has failed takes the stream out of capture mode (CUDA's programming guide,
// on invalidation; AMD's changelog for HIP 7.14 calls the opposite a bug).
//   cc -D__HIP_PLATFORM_AMD__ capture_never_ends.c -lamdhip64
#include <hip/hip_runtime_api.h>
#include <stdio.h>
#include <stdlib.h>

static int is_stuck(const char *cause, hipStream_t stream) {
  hipGraph_t graph;
  hipStreamCaptureStatus status;
  if (!hipStreamEndCapture(stream, &graph) || hipStreamIsCapturing(stream, &status)) exit(2);
  printf("after an %s capture the status is %d, and should be 0\n", cause, (int)status);
  return status != hipStreamCaptureStatusNone;
}

int main(void) {
  hipStream_t waited_for, forked, branch;
  hipEvent_t fork;
  void *device;
  if (hipMalloc(&device, 4) || hipEventCreate(&fork) || hipStreamCreate(&waited_for) ||
      hipStreamCreate(&forked) || hipStreamCreate(&branch))
    return 2;
  // A capturing stream cannot be waited for, so that call must fail.
  if (hipStreamBeginCapture(waited_for, hipStreamCaptureModeGlobal) ||
      !hipStreamSynchronize(waited_for))
    return 2;
  const int first = is_stuck("invalidated", waited_for);
  if (hipStreamBeginCapture(forked, hipStreamCaptureModeGlobal) || hipEventRecord(fork, forked) ||
      hipStreamWaitEvent(branch, fork, 0) || hipMemsetAsync(device, 0, 4, branch))
    return 2;
  return first | is_stuck("unjoined", forked);
}
