// An executable graph reports the flags that made it, but for the upload (cudaGraphExecGetFlags).
//   nvcc -x cu -D__HIP_PLATFORM_NVIDIA__ -I$HIP_PATH/include priority_flag_not_reported.hip
#include <hip/hip_runtime.h>
#include <stdio.h>

__global__ void nothing(int) {}

int main() {
#if HIP_VERSION >= 60400000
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
  hipGraphNode_t node;
  hipGraphExec_t executable;
  hipGraphInstantiateParams wanted = {};
  wanted.flags = hipGraphInstantiateFlagUseNodePriority;
  unsigned long long flags = 0;
  if (hipGraphCreate(&graph, 0) || hipGraphAddKernelNode(&node, graph, nullptr, 0, &work) ||
      hipGraphInstantiateWithParams(&executable, graph, &wanted) ||
      hipGraphExecGetFlags(executable, &flags))
    return 2;
  printf("the flags are %llu, and should be %d\n", flags, hipGraphInstantiateFlagUseNodePriority);
  return flags != hipGraphInstantiateFlagUseNodePriority;
#else
  puts("these headers are too old");
  return 2;
#endif
}
