// hipMemcpy3DPeerAsync runs after the earlier work in its stream.
//   cc -D__HIP_PLATFORM_AMD__ peer_3d_ignores_stream.c -lamdhip64
#include <hip/hip_runtime_api.h>
#include <hip/hip_version.h>
#include <stdio.h>
#include <unistd.h>

#if HIP_VERSION >= 70100000
static void stall(void *unused) {
  (void)unused;
  usleep(500000);
}
#endif

int main(void) {
#if HIP_VERSION >= 70100000
  char *device, host = 0;
  hipStream_t stream;
  if (hipMalloc((void **)&device, 2) || hipMemset(device, 1, 2) || hipDeviceSynchronize() ||
      hipStreamCreateWithFlags(&stream, hipStreamNonBlocking))
    return 2;
  hipMemcpy3DPeerParms copy = {
      .srcPtr = {device, 1, 1, 1}, .dstPtr = {device + 1, 1, 1, 1}, .extent = {1, 1, 1}};
  if (hipLaunchHostFunc(stream, stall, NULL) || hipMemsetAsync(device, 2, 1, stream) ||
      hipMemcpy3DPeerAsync(&copy, stream) || hipDeviceSynchronize() ||
      hipMemcpy(&host, device + 1, 1, hipMemcpyDeviceToHost))
    return 2;
  printf("the copy moved %d, and should move 2\n", host);
  return host != 2;
#else
  puts("these headers are too old");
  return 2;
#endif
}
