// An event that was never recorded stands for no work (CUDA's documentation of cudaEventRecord).
//   cc -D__HIP_PLATFORM_AMD__ shared_event_unrecorded.c -lamdhip64
#include <hip/hip_runtime_api.h>
#include <stdio.h>

int main(void) {
  hipStream_t stream;
  hipEvent_t event;
  if (hipStreamCreate(&stream) ||
      hipEventCreateWithFlags(&event, hipEventInterprocess | hipEventDisableTiming))
    return 2;
  const hipError_t status = hipStreamWaitEvent(stream, event, 0);
  printf("hipStreamWaitEvent returned %d, and should return 0\n", (int)status);
  return status != hipSuccess;
}
