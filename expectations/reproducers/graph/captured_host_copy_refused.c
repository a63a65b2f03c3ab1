// A copy that works in a stream can be captured (HIP's graph documentation). This one goes from
// pageable to pinned memory, with hipMemcpyHostToHost.
//   cc -D__HIP_PLATFORM_AMD__ captured_host_copy_refused.c -lamdhip64
#include <hip/hip_runtime_api.h>
#include <stdio.h>

int main(void) {
  static char pageable[64];
  void *pinned;
  hipStream_t stream;
  if (hipHostMalloc(&pinned, sizeof pageable, 0) || hipStreamCreate(&stream) ||
      hipMemcpyAsync(pinned, pageable, sizeof pageable, hipMemcpyHostToHost, stream) ||
      hipStreamSynchronize(stream) || hipStreamBeginCapture(stream, hipStreamCaptureModeGlobal))
    return 2;
  const hipError_t status =
      hipMemcpyAsync(pinned, pageable, sizeof pageable, hipMemcpyHostToHost, stream);
  printf("the captured hipMemcpyAsync returned %d, and should return 0\n", (int)status);
  return status != hipSuccess;
}
