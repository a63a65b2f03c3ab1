// A host function in the null stream writes pinned memory, and a blocking stream then uploads it.
//   hipcc upload_overtakes_null_stream.hip
#include <hip/hip_runtime.h>
#include <stdio.h>
#include <unistd.h>

__global__ void do_nothing() {}

static void write_late(void *byte) {
  usleep(50000);
  *static_cast<char *>(byte) = 2;
}

int main() {
  hipStream_t blocking;
  char *pinned, *device, seen = 0;
  if (hipStreamCreate(&blocking) || hipHostMalloc(reinterpret_cast<void **>(&pinned), 8, 0) ||
      hipMalloc(reinterpret_cast<void **>(&device), 8))
    return 2;
  *pinned = 1;
  hipLaunchKernelGGL(do_nothing, 1, 1, 0, blocking);
  if (hipDeviceSynchronize() || hipLaunchHostFunc(nullptr, write_late, pinned) ||
      hipMemcpyAsync(device, pinned, 8, hipMemcpyDefault, blocking) || hipDeviceSynchronize() ||
      hipMemcpy(&seen, device, 1, hipMemcpyDeviceToHost))
    return 2;
  printf("the device got %d, and should get 2\n", seen);
  return seen != 2;
}
