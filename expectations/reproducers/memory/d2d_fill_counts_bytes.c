// hipMemsetD2D32 fills rows of 'width' 32-bit values (HIP's header).
//   cc -D__HIP_PLATFORM_AMD__ d2d_fill_counts_bytes.c -lamdhip64
#include <hip/hip_runtime_api.h>
#include <hip/hip_version.h>
#include <stdio.h>

int main(void) {
#if HIP_VERSION >= 70100000
  enum { WIDTH = 64, PITCH = 512 };
  void *device;
  unsigned row[WIDTH];
  if (hipMalloc(&device, 2 * PITCH) || hipMemset(device, 0, 2 * PITCH) ||
      hipMemsetD2D32((hipDeviceptr_t)device, PITCH, 7, WIDTH, 2) ||
      hipMemcpy(row, device, sizeof row, hipMemcpyDeviceToHost))
    return 2;
  int filled = 0;
  while (filled < WIDTH && row[filled] == 7) filled++;
  printf("%d values of the row were filled, and %d should be\n", filled, WIDTH);
  return filled != WIDTH;
#else
  puts("these headers are too old");
  return 2;
#endif
}
