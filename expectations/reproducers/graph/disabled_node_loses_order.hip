// A disabled node orders its two sides, as an empty node does. In each chain a late writer leads
// through a disabled node to a reader, which also has a quick root.
//   hipcc disabled_node_loses_order.hip
#include <hip/hip_runtime.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

enum { CHAINS = 6, ONE = 4 * CHAINS };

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

static int count_early_readers() {
  int host[ONE + 1] = {}, *cells, *hold;
  host[ONE] = 1;
  hipGraph_t graph;
  hipGraphExec_t executable;
  hipGraphNode_t middles[CHAINS], readers[CHAINS];
  if (hipMalloc((void **)&cells, sizeof host) || hipHostMalloc((void **)&hold, sizeof *hold, 0) ||
      hipMemcpy(cells, host, sizeof host, hipMemcpyHostToDevice) || hipDeviceSynchronize() ||
      hipGraphCreate(&graph, 0))
    exit(2);
  for (int i = 0; i < CHAINS; i++) {
    int *own = cells + 4 * i;
    hipGraphNode_t quick = add(graph, nullptr, own + 2, cells + ONE, nullptr);
    middles[i] = add(graph, add(graph, nullptr, own, cells + ONE, hold), own + 3, own, nullptr);
    readers[i] = add(graph, quick, own + 1, own, nullptr);
    if (hipGraphAddDependencies(graph, &middles[i], &readers[i], 1)) exit(2);
  }
  hipGraphNode_t join = add(graph, nullptr, cells + 2, cells + ONE, nullptr);
  for (hipGraphNode_t reader : readers) {
    if (hipGraphAddDependencies(graph, &reader, &join, 1)) exit(2);
  }
  if (hipGraphInstantiate(&executable, graph, nullptr, nullptr, 0)) exit(2);
  for (hipGraphNode_t middle : middles) {
    if (hipGraphNodeSetEnabled(executable, middle, 0)) exit(2);
  }
  *hold = 1;
  if (hipGraphLaunch(executable, nullptr)) exit(2);
  usleep(50000);
  *(volatile int *)hold = 0;
  if (hipDeviceSynchronize() || hipMemcpy(host, cells, sizeof host, hipMemcpyDeviceToHost)) exit(2);
  int early = 0;
  for (int i = 0; i < CHAINS; i++) early += host[4 * i + 1] != 1;
  return early;
}

// Which branches share a stream differs from graph to graph.
int main() {
#ifdef __HIP_REFERENCE__
  hipReferenceRegisterKernel(relay);
#endif
  int early = 0;
  for (int i = 0; i < 10; i++) early += count_early_readers();
  printf("%d readers ran before their writers, and none should\n", early);
  return early != 0;
}
