// One stream allocates a block, and a busy one fills and frees it. The first then allocates again.
//   cc -D__HIP_PLATFORM_AMD__ block_reused_by_first_stream.c -lamdhip64
#include <hip/hip_runtime_api.h>
#include <stdio.h>
#include <unistd.h>

static void stall(void *unused) {
  (void)unused;
  usleep(500000);
}

int main(void) {
  hipStream_t busy, other;
  void *first, *second;
  char seen = 0;
  hipEvent_t event;
  if (hipStreamCreateWithFlags(&busy, hipStreamNonBlocking) ||
      hipStreamCreateWithFlags(&other, hipStreamNonBlocking) || hipEventCreate(&event))
    return 2;
  if (hipMallocAsync(&first, 4096, other) || hipEventRecord(event, other) ||
      hipStreamWaitEvent(busy, event, 0) || hipLaunchHostFunc(busy, stall, NULL) ||
      hipMemsetAsync(first, 1, 4096, busy) || hipFreeAsync(first, busy))
    return 2;
  if (hipMallocAsync(&second, 4096, other) || hipMemsetAsync(second, 2, 4096, other) ||
      hipDeviceSynchronize() || hipMemcpy(&seen, second, 1, hipMemcpyDeviceToHost))
    return 2;
  printf("the second block holds %d, and should hold 2\n", seen);
  return seen != 2;
}
