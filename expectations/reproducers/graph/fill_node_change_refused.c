// hipGraphMemsetNodeSetParams takes the parameters that the node was made with (AMD's changelog for
// HIP 7.14 calls the refusal a bug). Here the memory is from hipMalloc.
//   cc -D__HIP_PLATFORM_AMD__ fill_node_change_refused.c -lamdhip64
#include <hip/hip_runtime_api.h>
#include <stdio.h>

int main(void) {
  hipGraph_t graph;
  hipGraphNode_t node;
  hipMemsetParams fill;
  fill.pitch = 128;
  fill.value = 1;
  fill.elementSize = 1;
  fill.width = 8;
  fill.height = 2;
  if (hipMalloc(&fill.dst, 4096) || hipGraphCreate(&graph, 0) ||
      hipGraphAddMemsetNode(&node, graph, NULL, 0, &fill))
    return 2;
  const hipError_t status = hipGraphMemsetNodeSetParams(node, &fill);
  printf("hipGraphMemsetNodeSetParams returned %d, and should return 0\n", (int)status);
  return status != hipSuccess;
}
