// Work in a capturing stream is captured or refused, and does not run (HIP's guide to graphs).
//   cc -D__HIP_PLATFORM_AMD__ batch_escapes_capture.c -lamdhip64
#include <hip/hip_runtime_api.h>
#include <hip/hip_version.h>
#include <stdio.h>

int main(void) {
#if HIP_VERSION >= 70100000
  char *device, host = 0;
  hipStream_t stream;
  hipGraph_t graph;
  if (hipMalloc((void **)&device, 2) || hipMemcpy(device, "\1\2", 2, hipMemcpyHostToDevice) ||
      hipStreamCreate(&stream) || hipStreamBeginCapture(stream, hipStreamCaptureModeGlobal))
    return 2;
  void *dst = device, *src = device + 1;
  size_t size = 1, failed;
  (void)hipMemcpyBatchAsync(&dst, &src, &size, 1, NULL, NULL, 0, &failed, stream);
  (void)hipStreamEndCapture(stream, &graph);
  if (hipDeviceSynchronize() || hipMemcpy(&host, device, 1, hipMemcpyDeviceToHost)) return 2;
  printf("with no launch, the destination holds %d, and should hold 1\n", host);
  return host != 1;
#else
  puts("these headers are too old");
  return 2;
#endif
}
