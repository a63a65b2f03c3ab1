// A fill node writes `width` elements in each row (CUDA's documentation of cudaMemsetParams). Here
// they have 4 bytes each.
//   cc -D__HIP_PLATFORM_AMD__ fill_node_overruns_rows.c -lamdhip64
#include <hip/hip_runtime_api.h>
#include <stdio.h>

enum { WIDTH = 5, ELEMENT = 4, PITCH = 128, ROWS = 2 };

int main(void) {
  unsigned char rows[ROWS + 1][PITCH];
  hipMemsetParams fill;
  hipGraph_t graph;
  hipGraphNode_t node;
  hipGraphExec_t executable;
  fill.pitch = PITCH;
  fill.value = 0x01010101;
  fill.elementSize = ELEMENT;
  fill.width = WIDTH;
  fill.height = ROWS;
  if (hipMalloc(&fill.dst, sizeof rows) || hipMemset(fill.dst, 0, sizeof rows) ||
      hipGraphCreate(&graph, 0) || hipGraphAddMemsetNode(&node, graph, NULL, 0, &fill) ||
      hipGraphInstantiate(&executable, graph, NULL, NULL, 0) || hipGraphLaunch(executable, NULL) ||
      hipMemcpy(rows, fill.dst, sizeof rows, hipMemcpyDeviceToHost))
    return 2;
  int written = 0;
  for (int x = 0; x < PITCH; x++) written += rows[0][x];
  printf("%d bytes of the first row were written, and %d should be\n", written, WIDTH * ELEMENT);
  return written != WIDTH * ELEMENT;
}
