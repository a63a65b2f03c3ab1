// A call that is refused adds no node to the graph. This one names a dependency twice.
//   cc -D__HIP_PLATFORM_AMD__ refused_node_stays.c -lamdhip64
#include <hip/hip_runtime_api.h>
#include <stdio.h>

int main(void) {
  hipGraph_t graph;
  hipGraphNode_t twice[2], refused;
  size_t nodes;
  hipMemsetParams fill;
  fill.pitch = 128;
  fill.value = 1;
  fill.elementSize = 1;
  fill.width = 8;
  fill.height = 2;
  if (hipMalloc(&fill.dst, 4096) || hipGraphCreate(&graph, 0) ||
      hipGraphAddEmptyNode(twice, graph, NULL, 0))
    return 2;
  twice[1] = twice[0];
  if (!hipGraphAddMemsetNode(&refused, graph, twice, 2, &fill) ||
      hipGraphGetNodes(graph, NULL, &nodes))
    return 2;
  printf("the graph has %zu nodes, and should have 1\n", nodes);
  return nodes != 1;
}
