// An update refuses a graph of another topology: here a fork in place of a chain.
//   cc -D__HIP_PLATFORM_AMD__ update_accepts_moved_edge.c -lamdhip64
#include <hip/hip_runtime_api.h>
#include <stdio.h>

int main(void) {
  hipGraph_t graphs[2];
  hipGraphNode_t n[3];
  hipGraphExec_t executable;
  hipGraphExecUpdateResult result;
  for (int i = 0; i < 2; i++) {
    if (hipGraphCreate(&graphs[i], 0) || hipGraphAddEmptyNode(&n[0], graphs[i], NULL, 0) ||
        hipGraphAddEmptyNode(&n[1], graphs[i], &n[0], 1) ||
        hipGraphAddEmptyNode(&n[2], graphs[i], &n[1 - i], 1))
      return 2;
  }
  if (hipGraphInstantiate(&executable, graphs[0], NULL, NULL, 0)) return 2;
  const hipError_t status = hipGraphExecUpdate(executable, graphs[1], n, &result);
  printf("the update gives %s, and should fail\n", hipGetErrorName(status));
  return status != hipErrorGraphExecUpdateFailure;
}
