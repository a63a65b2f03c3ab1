// A node that is changed while it is disabled runs again once it is enabled.
//   cc -D__HIP_PLATFORM_AMD__ disabled_node_loses_change.c -lamdhip64
#include <hip/hip_runtime_api.h>
#include <stdio.h>

int main(void) {
#if HIP_VERSION < 50500000
  return 2;
#else
  hipGraph_t graph;
  hipGraphNode_t node;
  hipGraphExec_t executable;
  char *bytes, byte;
  if (hipMalloc((void **)&bytes, 3) || hipMemcpy(bytes, "012", 3, hipMemcpyHostToDevice) ||
      hipGraphCreate(&graph, 0) ||
      hipGraphAddMemcpyNode1D(&node, graph, NULL, 0, bytes, bytes + 1, 1,
                              hipMemcpyDeviceToDevice) ||
      hipGraphInstantiate(&executable, graph, NULL, NULL, 0) ||
      hipGraphNodeSetEnabled(executable, node, 0) ||
      hipGraphExecMemcpyNodeSetParams1D(executable, node, bytes, bytes + 2, 1,
                                        hipMemcpyDeviceToDevice) ||
      hipGraphNodeSetEnabled(executable, node, 1) || hipGraphLaunch(executable, NULL) ||
      hipMemcpy(&byte, bytes, 1, hipMemcpyDeviceToHost))
    return 2;
  printf("the byte is %c, and should be 2\n", byte);
  return byte != '2';
#endif
}
