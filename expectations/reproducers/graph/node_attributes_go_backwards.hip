// hipGraphKernelNodeCopyAttributes copies from its first node to its second (hip_runtime_api.h).
//   nvcc -x cu -D__HIP_PLATFORM_NVIDIA__ -I$HIP_PATH/include node_attributes_go_backwards.hip
#include <hip/hip_runtime.h>
#include <stdio.h>

__global__ void nothing(int) {}

int main() {
#if HIP_VERSION >= 50500000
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
  hipGraphNode_t source, destination;
  hipKernelNodeAttrValue on = {}, off = {}, copied = {};
  on.cooperative = 1;
  if (hipGraphCreate(&graph, 0) || hipGraphAddKernelNode(&source, graph, nullptr, 0, &work) ||
      hipGraphAddKernelNode(&destination, graph, &source, 1, &work) ||
      hipGraphKernelNodeSetAttribute(source, hipKernelNodeAttributeCooperative, &on) ||
      hipGraphKernelNodeSetAttribute(destination, hipKernelNodeAttributeCooperative, &off) ||
      hipGraphKernelNodeCopyAttributes(source, destination) ||
      hipGraphKernelNodeGetAttribute(destination, hipKernelNodeAttributeCooperative, &copied))
    return 2;
  printf("the destination's attribute is %d, and should be 1\n", copied.cooperative);
  return copied.cooperative != 1;
#else
  puts("these headers are too old");
  return 2;
#endif
}
