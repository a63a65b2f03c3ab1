// hipMemset3D steps from slice to slice by the pitched pointer's ysize, also when the box is as
// wide as the pitch (CUDA's documentation of cudaMemset3D).
//   cc -D__HIP_PLATFORM_AMD__ memset3d_full_rows.c -lamdhip64
#include <hip/hip_runtime_api.h>
#include <stdio.h>

enum { PITCH = 16, SLICE_ROWS = 4, ROWS = 8 };

int main(void) {
  unsigned char rows[ROWS][PITCH];
  void *device;
  if (hipMalloc(&device, sizeof rows) || hipMemset(device, 0, sizeof rows)) return 2;
  const hipPitchedPtr volume = {device, PITCH, PITCH, SLICE_ROWS};
  const hipExtent box = {PITCH, 2, 2};
  if (hipMemset3D(volume, 1, box) || hipMemcpy(rows, device, sizeof rows, hipMemcpyDeviceToHost))
    return 2;
  int wrong = 0;
  printf("filled rows");
  for (int row = 0; row < ROWS; row++) {
    if (rows[row][0]) printf(" %d", row);
    wrong |= rows[row][0] != (row % SLICE_ROWS < 2);
  }
  puts(", and should fill 0 1 4 5");
  return wrong;
}
