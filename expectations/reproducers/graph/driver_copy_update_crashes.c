// An executable graph with a driver-style copy node can be updated.
//   cc -D__HIP_PLATFORM_AMD__ driver_copy_update_crashes.c -lamdhip64
#include <hip/hip_runtime_api.h>
#include <stdio.h>

#pragma GCC diagnostic ignored "-Wdeprecated-declarations"

int main(void) {
#if HIP_VERSION < 60400000
  return 2;
#else
  hipGraph_t graph;
  hipGraphNode_t node;
  hipGraphExec_t executable;
  hipGraphExecUpdateResult result;
  hipCtx_t context;
  HIP_MEMCPY3D copy = {.srcMemoryType = hipMemoryTypeDevice,
                       .dstMemoryType = hipMemoryTypeDevice,
                       .srcPitch = 4,
                       .dstPitch = 4,
                       .srcHeight = 1,
                       .dstHeight = 1,
                       .WidthInBytes = 4,
                       .Height = 1,
                       .Depth = 1};
  if (hipMalloc(&copy.srcDevice, 4) || hipMalloc(&copy.dstDevice, 4) ||
      hipCtxGetCurrent(&context) || hipGraphCreate(&graph, 0) ||
      hipDrvGraphAddMemcpyNode(&node, graph, NULL, 0, &copy, context) ||
      hipGraphInstantiate(&executable, graph, NULL, NULL, 0))
    return 2;
  const hipError_t status = hipGraphExecUpdate(executable, graph, &node, &result);
  printf("the update gives %s, and should succeed\n", hipGetErrorName(status));
  return status != hipSuccess;
#endif
}
