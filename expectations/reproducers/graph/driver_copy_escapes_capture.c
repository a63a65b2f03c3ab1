// Work that is sent to a capturing stream becomes a node, and does not run (HIP's graph
// documentation). hipDrvMemcpy3DAsync is such work.
//   cc -D__HIP_PLATFORM_AMD__ driver_copy_escapes_capture.c -lamdhip64
#include <hip/hip_runtime_api.h>
#include <stdio.h>
#include <string.h>

enum { SIZE = 64 };

int main(void) {
  void *from, *to;
  hipStream_t stream;
  hipGraph_t graph;
  size_t nodes;
  if (hipMalloc(&from, SIZE) || hipMalloc(&to, SIZE) || hipStreamCreate(&stream)) return 2;
  HIP_MEMCPY3D copy;
  memset(&copy, 0, sizeof copy);
#ifdef __HIP_PLATFORM_NVIDIA__
  copy.srcMemoryType = copy.dstMemoryType = CU_MEMORYTYPE_DEVICE;
#else
  copy.srcMemoryType = copy.dstMemoryType = hipMemoryTypeDevice;
#endif
  copy.srcDevice = (hipDeviceptr_t)from;
  copy.dstDevice = (hipDeviceptr_t)to;
  copy.srcPitch = copy.dstPitch = copy.WidthInBytes = SIZE;
  copy.srcHeight = copy.dstHeight = copy.Height = copy.Depth = 1;
  if (hipStreamBeginCapture(stream, hipStreamCaptureModeGlobal) ||
      hipDrvMemcpy3DAsync(&copy, stream) || hipStreamEndCapture(stream, &graph) ||
      hipGraphGetNodes(graph, NULL, &nodes))
    return 2;
  printf("the graph has %zu nodes, and should have 1\n", nodes);
  return nodes != 1;
}
