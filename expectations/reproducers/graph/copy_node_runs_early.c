// Captured work runs when its graph is launched, and not before (HIP's graph documentation). This
// is a 2D copy between two blocks of managed memory.
//   cc -D__HIP_PLATFORM_AMD__ copy_node_runs_early.c -lamdhip64
#include <hip/hip_runtime_api.h>
#include <stdio.h>
#include <string.h>

enum { WIDTH = 64, PITCH = 128, ROWS = 4, SIZE = PITCH * ROWS };

int main(void) {
  unsigned char *from, *to;
  hipStream_t stream;
  hipGraph_t graph;
  hipGraphExec_t executable;
  if (hipMallocManaged((void **)&from, SIZE, hipMemAttachGlobal) ||
      hipMallocManaged((void **)&to, SIZE, hipMemAttachGlobal))
    return 2;
  memset(from, 1, SIZE);
  memset(to, 0, SIZE);
  if (hipStreamCreate(&stream) || hipStreamBeginCapture(stream, hipStreamCaptureModeGlobal) ||
      hipMemcpy2DAsync(to, PITCH, from, PITCH, WIDTH, ROWS, hipMemcpyDeviceToDevice, stream) ||
      hipStreamEndCapture(stream, &graph) ||
      hipGraphInstantiate(&executable, graph, NULL, NULL, 0) || hipDeviceSynchronize())
    return 2;
  const int before = *to;
  memset(from, 2, SIZE);
  if (hipGraphLaunch(executable, stream) || hipStreamSynchronize(stream)) return 2;
  printf("the target held %d before the launch and %d after it, and should hold 0 and 2\n", before,
         *to);
  return before != 0 || *to != 2;
}
