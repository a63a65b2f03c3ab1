// A fill that works in a stream can be captured (HIP's graph documentation). Here the allocation
// ends with the last row's last byte, and not with its padding.
//   cc -D__HIP_PLATFORM_AMD__ captured_fill_needs_padding.c -lamdhip64
#include <hip/hip_runtime_api.h>
#include <stdio.h>

enum { WIDTH = 8, PITCH = 4096, ROWS = 2 };

int main(void) {
  void *device;
  hipStream_t stream;
  if (hipMalloc(&device, (ROWS - 1) * PITCH + WIDTH) || hipStreamCreate(&stream) ||
      hipMemset2DAsync(device, PITCH, 1, WIDTH, ROWS, stream) || hipStreamSynchronize(stream) ||
      hipStreamBeginCapture(stream, hipStreamCaptureModeGlobal))
    return 2;
  const hipError_t status = hipMemset2DAsync(device, PITCH, 1, WIDTH, ROWS, stream);
  printf("the captured hipMemset2DAsync returned %d, and should return 0\n", (int)status);
  return status != hipSuccess;
}
