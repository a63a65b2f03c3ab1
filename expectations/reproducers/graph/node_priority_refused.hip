// A kernel node takes the default priority.
//   hipcc node_priority_refused.hip
#include <hip/hip_runtime.h>
#include <stdio.h>

__global__ void nothing(int) {}

int main() {
#ifdef hipKernelNodeAttributePriority
  hipGraph_t graph;
  hipGraphNode_t node;
  int unused = 0;
  void *arguments[] = {&unused};
  hipKernelNodeParams work = {};
  work.func = reinterpret_cast<void *>(nothing);
  work.gridDim = work.blockDim = dim3(1);
  work.kernelParams = arguments;
#ifdef __HIP_REFERENCE__
  hipReferenceRegisterKernel(nothing);
#endif
  if (hipGraphCreate(&graph, 0) || hipGraphAddKernelNode(&node, graph, nullptr, 0, &work)) return 2;
  const hipKernelNodeAttrValue value = {};
  const hipError_t status =
      hipGraphKernelNodeSetAttribute(node, hipKernelNodeAttributePriority, &value);
  printf("priority 0 gives %s, and should succeed\n", hipGetErrorName(status));
  return status != hipSuccess;
#else
  puts("these headers are too old");
  return 2;
#endif
}
