// With hipMemoryTypeUnified the runtime finds the kind of memory from its address (CUDA's
// documentation of cuMemcpy2D), under capture too. Here the source is pageable.
//   cc -D__HIP_PLATFORM_AMD__ captured_unified_copy.c -lamdhip64
#include <hip/hip_runtime_api.h>
#include <stdio.h>
#include <string.h>

#ifdef __HIP_PLATFORM_NVIDIA__
#define hipMemoryTypeUnified CU_MEMORYTYPE_UNIFIED
#endif

enum { WIDTH = 64, ROWS = 2 };

int main(void) {
  static char pageable[WIDTH * ROWS];
  void *device;
  hipStream_t stream;
  hipGraph_t graph;
  hipGraphExec_t executable;
  if (hipMalloc(&device, sizeof pageable) || hipStreamCreate(&stream)) return 2;
  hip_Memcpy2D copy;
  memset(&copy, 0, sizeof copy);
  copy.srcMemoryType = copy.dstMemoryType = hipMemoryTypeUnified;
  copy.srcDevice = (hipDeviceptr_t)pageable;
  copy.dstDevice = (hipDeviceptr_t)device;
  copy.srcPitch = copy.dstPitch = copy.WidthInBytes = WIDTH;
  copy.Height = ROWS;
  if (hipStreamBeginCapture(stream, hipStreamCaptureModeGlobal) ||
      hipMemcpyParam2DAsync(&copy, stream) || hipStreamEndCapture(stream, &graph))
    return 2;
  const hipError_t status = hipGraphInstantiate(&executable, graph, NULL, NULL, 0);
  printf("hipGraphInstantiate returned %d, and should return 0\n", (int)status);
  return status != hipSuccess;
}
