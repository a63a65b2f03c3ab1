// hipMemcpy2DAsync copies synchronously if the host memory is not pinned (its note in HIP's
// header), so the caller may reuse that memory as the call returns.
//   cc -D__HIP_PLATFORM_AMD__ copy_2d_async_pageable.c -lamdhip64
#include <hip/hip_runtime_api.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

enum { WIDTH = 64, PITCH = 128, ROWS = 4 };

static void stall(void *unused) {
  (void)unused;
  usleep(200000);
}

int main(void) {
  static unsigned char host[ROWS * PITCH];
  unsigned char first;
  void *device;
  hipStream_t stream;
  memset(host, 1, sizeof host);
  if (hipMalloc(&device, sizeof host) || hipStreamCreate(&stream) ||
      hipLaunchHostFunc(stream, stall, NULL) ||
      hipMemcpy2DAsync(device, PITCH, host, PITCH, WIDTH, ROWS, hipMemcpyHostToDevice, stream))
    return 2;
  memset(host, 2, sizeof host);
  if (hipStreamSynchronize(stream) || hipMemcpy(&first, device, 1, hipMemcpyDeviceToHost)) return 2;
  printf("the device got %d, and should get the 1 that was there during the call\n", first);
  return first != 1;
}
