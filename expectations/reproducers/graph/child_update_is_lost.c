// An update of an executable graph reaches the nodes of a child graph.
//   cc -D__HIP_PLATFORM_AMD__ child_update_is_lost.c -lamdhip64
#include <hip/hip_runtime_api.h>
#include <stdio.h>

int main(void) {
  hipGraph_t graphs[2], child;
  hipGraphNode_t node;
  hipGraphExec_t executable;
  hipGraphExecUpdateResult result;
  unsigned char byte;
  hipMemsetParams fill = {.value = 1, .elementSize = 1, .width = 1, .height = 1};
  if (hipMalloc(&fill.dst, 1)) return 2;
  for (int i = 0; i < 2; i++, fill.value++) {
    if (hipGraphCreate(&child, 0) || hipGraphAddMemsetNode(&node, child, NULL, 0, &fill) ||
        hipGraphCreate(&graphs[i], 0) ||
        hipGraphAddChildGraphNode(&node, graphs[i], NULL, 0, child))
      return 2;
  }
  if (hipGraphInstantiate(&executable, graphs[0], NULL, NULL, 0) ||
      hipGraphExecUpdate(executable, graphs[1], &node, &result) ||
      hipGraphLaunch(executable, NULL) || hipMemcpy(&byte, fill.dst, 1, hipMemcpyDeviceToHost))
    return 2;
  printf("the child wrote %d, and should write 2\n", byte);
  return byte != 2;
}
