// A disabled node orders its two sides, as an empty node does. Here a late writer leads through a
// disabled fill to a reader.
//   nvcc -x cu -D__HIP_PLATFORM_NVIDIA__ -I$HIP_PATH/include disabled_fill_loses_order.hip
#include <hip/hip_runtime.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

enum { ONE, WRITTEN, SEEN, HOLD, CELLS };

__global__ void relay(int *to, const int *from, const volatile int *hold) {
  for (int i = 0; hold && i < 1 << 20 && *hold; i++) __threadfence();
  *to = *from;
}

static hipGraphNode_t add(hipGraph_t graph, hipGraphNode_t after, int *to, int *from, int *hold) {
  void *arguments[] = {&to, &from, &hold};
  hipKernelNodeParams work = {};
  work.func = reinterpret_cast<void *>(relay);
  work.gridDim = work.blockDim = dim3(1);
  work.kernelParams = arguments;
  hipGraphNode_t node;
  if (hipGraphAddKernelNode(&node, graph, after ? &after : nullptr, after != nullptr, &work))
    exit(2);
  return node;
}

int main() {
#if HIP_VERSION >= 50700000
#ifdef __HIP_REFERENCE__
  hipReferenceRegisterKernel(relay);
#endif
  int *cells;
  hipGraph_t graph;
  if (hipHostMalloc((void **)&cells, CELLS * sizeof *cells, 0) || hipGraphCreate(&graph, 0))
    return 2;
  cells[ONE] = cells[HOLD] = 1;
  cells[WRITTEN] = cells[SEEN] = 0;
  hipGraphNode_t fill, writer = add(graph, nullptr, cells + WRITTEN, cells + ONE, cells + HOLD);
  hipMemsetParams work = {};
  work.width = work.height = work.elementSize = 1;
  if (hipMalloc(&work.dst, 1) || hipGraphAddMemsetNode(&fill, graph, &writer, 1, &work)) return 2;
  add(graph, fill, cells + SEEN, cells + WRITTEN, nullptr);
  hipGraphExec_t executable;
  if (hipGraphInstantiate(&executable, graph, nullptr, nullptr, 0) ||
      hipGraphNodeSetEnabled(executable, fill, 0) || hipGraphLaunch(executable, nullptr))
    return 2;
  usleep(50000);
  *(volatile int *)&cells[HOLD] = 0;
  if (hipDeviceSynchronize()) return 2;
  printf("the reader saw %d, and should see 1\n", cells[SEEN]);
  return cells[SEEN] != 1;
#else
  puts("these headers are too old");
  return 2;
#endif
}
