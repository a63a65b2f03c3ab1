// A stream in a capture may wait for any event of that capture (CUDA's programming guide).
//   cc -D__HIP_PLATFORM_AMD__ capture_self_wait.c -lamdhip64
#include <hip/hip_runtime_api.h>
#include <stdio.h>

int main(void) {
  hipStream_t origin, branch;
  hipEvent_t forked, done;
  hipGraph_t graph;
  if (hipStreamCreate(&origin) || hipStreamCreate(&branch) || hipEventCreate(&forked) ||
      hipEventCreate(&done) || hipStreamBeginCapture(origin, hipStreamCaptureModeGlobal) ||
      hipEventRecord(forked, origin) || hipStreamWaitEvent(branch, forked, 0) ||
      hipEventRecord(done, branch) || hipStreamWaitEvent(branch, done, 0) ||
      hipStreamWaitEvent(origin, done, 0))
    return 2;
  const hipError_t status = hipStreamEndCapture(origin, &graph);
  printf("hipStreamEndCapture returned %d, and should return 0\n", (int)status);
  return status != hipSuccess;
}
