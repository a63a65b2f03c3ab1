// A 2D copy steps through each side by its pitch (HIP's header), in a graph too. Here both sides
// are pageable memory.
//   cc -D__HIP_PLATFORM_AMD__ host_copy_node_ignores_pitch.c -lamdhip64
#include <hip/hip_runtime_api.h>
#include <stdio.h>
#include <string.h>

int main(void) {
  static char from[] = "ab--cd--", to[] = "........";
  hipStream_t stream;
  hipGraph_t graph;
  hipGraphExec_t executable;
  if (hipStreamCreate(&stream) || hipStreamBeginCapture(stream, hipStreamCaptureModeGlobal) ||
      hipMemcpy2DAsync(to, 4, from, 4, 2, 2, hipMemcpyHostToHost, stream) ||
      hipStreamEndCapture(stream, &graph) ||
      hipGraphInstantiate(&executable, graph, NULL, NULL, 0) ||
      hipGraphLaunch(executable, stream) || hipStreamSynchronize(stream))
    return 2;
  printf("the target holds %s and should hold ab..cd..\n", to);
  return strcmp(to, "ab..cd..") != 0;
}
