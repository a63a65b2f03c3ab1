// A graph that allocates can be launched again once the program has freed the block.
//   cc -D__HIP_PLATFORM_AMD__ freed_block_stops_relaunch.c -lamdhip64
#include <hip/hip_runtime_api.h>
#include <stdio.h>

int main(void) {
#if HIP_VERSION < 50500000
  return 2;
#else
  hipGraph_t graph;
  hipGraphNode_t node;
  hipGraphExec_t executable;
  hipMemAllocNodeParams block = {.poolProps = {.allocType = hipMemAllocationTypePinned,
                                               .location = {hipMemLocationTypeDevice, 0}},
                                 .bytesize = 4096};
  if (hipGraphCreate(&graph, 0) || hipGraphAddMemAllocNode(&node, graph, NULL, 0, &block) ||
      hipGraphInstantiate(&executable, graph, NULL, NULL, 0) || hipGraphLaunch(executable, NULL) ||
      hipDeviceSynchronize() || hipFreeAsync(block.dptr, NULL) || hipDeviceSynchronize())
    return 2;
  const hipError_t status = hipGraphLaunch(executable, NULL);
  printf("the second launch gives %s, and should succeed\n", hipGetErrorName(status));
  return hipDeviceSynchronize() ? 2 : status != hipSuccess;
#endif
}
