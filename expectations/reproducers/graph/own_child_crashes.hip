// A child graph is cloned when it is added (cudaGraphAddChildGraphNode), so a graph can be added to
// itself.
//   nvcc -x cu -D__HIP_PLATFORM_NVIDIA__ -I$HIP_PATH/include own_child_crashes.hip
#include <hip/hip_runtime.h>
#include <stdio.h>

__global__ void nothing(int) {}

int main() {
  int unused = 0;
  void *arguments[] = {&unused};
  hipKernelNodeParams work = {};
  work.func = reinterpret_cast<void *>(nothing);
  work.gridDim = work.blockDim = dim3(1);
  work.kernelParams = arguments;
#ifdef __HIP_REFERENCE__
  hipReferenceRegisterKernel(nothing);
#endif
  hipGraph_t graph;
  hipGraphNode_t first, child;
  if (hipGraphCreate(&graph, 0) || hipGraphAddKernelNode(&first, graph, nullptr, 0, &work))
    return 2;
  const hipError_t status = hipGraphAddChildGraphNode(&child, graph, &first, 1, graph);
  printf("adding the graph to itself gives %s, and should succeed\n", hipGetErrorName(status));
  return status != hipSuccess;
}
