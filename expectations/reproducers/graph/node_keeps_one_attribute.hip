// A kernel node reports one attribute after another has been set.
//   hipcc node_keeps_one_attribute.hip
#include <hip/hip_runtime.h>
#include <stdio.h>

__global__ void nothing(int) {}

int main() {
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
  hipKernelNodeAttrValue value = {};
  value.cooperative = 1;
  if (hipGraphKernelNodeSetAttribute(node, hipKernelNodeAttributeCooperative, &value)) return 2;
  const hipError_t status =
      hipGraphKernelNodeGetAttribute(node, hipKernelNodeAttributeAccessPolicyWindow, &value);
  printf("reading the window gives %s, and should succeed\n", hipGetErrorName(status));
  return status != hipSuccess;
}
