// With hipEventWaitExternal, a capture turns a wait into a node (hipStreamWaitEvent).
//   cc -D__HIP_PLATFORM_AMD__ external_wait_after_work.c -lamdhip64
#include <hip/hip_runtime_api.h>
#include <stdio.h>

int main(void) {
#if defined(hipEventWaitExternal)
  void *device;
  hipStream_t stream;
  hipEvent_t event;
  hipGraph_t graph;
  if (hipMalloc(&device, 64) || hipStreamCreate(&stream) || hipEventCreate(&event) ||
      hipStreamBeginCapture(stream, hipStreamCaptureModeGlobal) ||
      hipMemsetAsync(device, 1, 64, stream))
    return 2;
  const hipError_t status = hipStreamWaitEvent(stream, event, hipEventWaitExternal);
  printf("hipStreamWaitEvent returned %d, and should return 0\n", (int)status);
  return hipStreamEndCapture(stream, &graph) || status != hipSuccess;
#else
  puts("these headers are too old");
  return 2;
#endif
}
