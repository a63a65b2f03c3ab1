// A position in linear memory counts bytes, even where the other side of a 3D copy is an array of
// wider elements (CUDA's documentation of cudaMemcpy3D). Link it with -lcudart.
#include <hip/hip_runtime_api.h>
#include <stdio.h>

enum { X = 16, WIDTH = 8, ROWS = 2, ELEMENT = 4 };

// Row 0 of the source holds each byte's own offset.
static int copy_from_x(hipArray_t array, size_t pitch) {
  static unsigned char source[ROWS * 256], back[ROWS * WIDTH * ELEMENT];
  for (size_t i = 0; i < sizeof source; i++) source[i] = (unsigned char)i;
  const struct hipMemcpy3DParms copy = {.srcPos = {X, 0, 0},
                                        .srcPtr = {source, pitch, pitch, ROWS},
                                        .dstArray = array,
                                        .extent = {WIDTH, ROWS, 1},
                                        .kind = hipMemcpyHostToDevice};
  const hipError_t status = hipMemcpy3D(&copy);
  if (status != hipSuccess) {
    printf("pitch %zu: hipMemcpy3D returned %d, and should return 0\n", pitch, (int)status);
    return 1;
  }
  if (hipMemcpy2DFromArray(back, WIDTH * ELEMENT, array, 0, 0, WIDTH * ELEMENT, ROWS,
                           hipMemcpyDeviceToHost))
    return 2;
  printf("pitch %zu: the copy started at byte %d, and should start at %d\n", pitch, back[0], X);
  return back[0] != X;
}

int main(void) {
  const hipChannelFormatDesc format = {8 * ELEMENT, 0, 0, 0, hipChannelFormatKindUnsigned};
  hipArray_t array;
  if (hipMallocArray(&array, &format, WIDTH, ROWS, 0)) return 2;
  return copy_from_x(array, X + WIDTH * ELEMENT) | copy_from_x(array, 256);
}
