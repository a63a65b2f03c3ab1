// A graph with a captured copy leaves nothing behind once it is destroyed.
//   cc -D__HIP_PLATFORM_AMD__ captured_copy_leaks.c -lamdhip64
#include <hip/hip_runtime_api.h>
#include <malloc.h>
#include <stdio.h>

#if !__GLIBC_PREREQ(2, 33)
#define mallinfo2 mallinfo
#endif

enum { ROUNDS = 100, WINDOWS = 5 };

int main(void) {
  char *device;
  hipStream_t stream;
  if (hipMalloc((void **)&device, 64) || hipStreamCreate(&stream)) return 2;
  long kept = 0;
  for (int window = 0; window < WINDOWS; window++) {
    const size_t before = mallinfo2().uordblks;
    for (int round = 0; round < ROUNDS; round++) {
      hipGraph_t graph;

      if (hipStreamBeginCapture(stream, hipStreamCaptureModeGlobal) ||
          hipMemcpyAsync(device, device + 32, 4, hipMemcpyDeviceToDevice, stream) ||
          hipStreamEndCapture(stream, &graph) || hipGraphDestroy(graph))
        return 2;
    }
    kept = (long)(mallinfo2().uordblks - before) / ROUNDS;
    printf("each graph kept %ld bytes\n", kept);
  }
  return kept > 100;
}
