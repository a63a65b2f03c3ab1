// Of two fills in a row, the first is disabled for one launch, and the second for the next.
//   cc -D__HIP_PLATFORM_AMD__ wrong_node_stays_disabled.c -lamdhip64
#include <hip/hip_runtime_api.h>
#include <stdio.h>

int main(void) {
#if HIP_VERSION < 50500000
  return 2;
#else
  hipGraph_t graph;
  hipGraphNode_t nodes[2];
  hipGraphExec_t executable;
  char *bytes, seen[2];
  if (hipMalloc((void **)&bytes, 2) || hipGraphCreate(&graph, 0)) return 2;
  for (size_t i = 0; i < 2; i++) {
    const hipMemsetParams fill = {
        .dst = bytes + i, .value = 1, .elementSize = 1, .width = 1, .height = 1};
    if (hipGraphAddMemsetNode(&nodes[i], graph, i ? nodes : NULL, i, &fill)) return 2;
  }
  if (hipGraphInstantiate(&executable, graph, NULL, NULL, 0)) return 2;
  for (size_t i = 0; i < 2; i++) {
    if (hipMemset(bytes, 0, 2) || hipGraphNodeSetEnabled(executable, nodes[i], 0) ||
        hipGraphLaunch(executable, NULL) || hipMemcpy(seen, bytes, 2, hipMemcpyDeviceToHost) ||
        hipGraphNodeSetEnabled(executable, nodes[i], 1))
      return 2;
  }
  printf("the second launch wrote %d and %d, and should write 1 and 0\n", seen[0], seen[1]);
  return seen[0] != 1 || seen[1] != 0;
#endif
}
