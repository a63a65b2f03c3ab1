// An event can be recorded and waited for again and again (hipEventRecord).
//   cc -D__HIP_PLATFORM_AMD__ shared_event_ring.c -lamdhip64
#include <hip/hip_runtime_api.h>
#include <stdio.h>

int main(void) {
  hipStream_t stream;
  hipEvent_t event;
  if (hipStreamCreate(&stream) ||
      hipEventCreateWithFlags(&event, hipEventInterprocess | hipEventDisableTiming))
    return 2;
  for (int round = 1; round <= 40; round++) {
    if (hipEventRecord(event, stream)) return 2;
    const hipError_t status = hipStreamWaitEvent(stream, event, 0);
    if (hipStreamSynchronize(stream)) return 2;
    if (status == hipSuccess) continue;
    printf("wait %d returned %d, and should return 0\n", round, (int)status);
    return 1;
  }
  return 0;
}
