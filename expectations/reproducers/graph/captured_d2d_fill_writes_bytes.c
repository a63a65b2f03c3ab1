// hipMemsetD2D32Async sets 32-bit values, in a capture too.
//   cc -D__HIP_PLATFORM_AMD__ captured_d2d_fill_writes_bytes.c -lamdhip64
#include <hip/hip_runtime_api.h>
#include <hip/hip_version.h>
#include <stdio.h>

int main(void) {
#if HIP_VERSION >= 70100000
  void *device;
  unsigned host = 0;
  hipStream_t stream;
  hipGraph_t graph;
  hipGraphExec_t executable;
  if (hipMalloc(&device, 128) || hipMemset(device, 0, 128) || hipStreamCreate(&stream) ||
      hipStreamBeginCapture(stream, hipStreamCaptureModeGlobal) ||
      hipMemsetD2D32Async((hipDeviceptr_t)device, 64, 0x11223344, 2, 2, stream) ||
      hipStreamEndCapture(stream, &graph) ||
      hipGraphInstantiate(&executable, graph, NULL, NULL, 0) ||
      hipGraphLaunch(executable, stream) ||
      hipMemcpy(&host, device, sizeof host, hipMemcpyDeviceToHost))
    return 2;
  printf("the first value is %#x, and should be 0x11223344\n", host);
  return host != 0x11223344;
#else
  puts("these headers are too old");
  return 2;
#endif
}
