// A graph is launched into a stream, so all its roots run after the work before it there (CUDA's
// documentation of cudaGraphLaunch).
//   cc -D__HIP_PLATFORM_AMD__ graph_roots_run_early.c -lamdhip64
#include <hip/hip_runtime_api.h>
#include <stdio.h>
#include <unistd.h>

enum { ROOTS = 3, SIZE = 64 };

static void stall(void *unused) {
  (void)unused;
  usleep(200000);
}

// Each root fills its own part of the memory with 2.
static int make_roots(hipGraph_t *graph, char *device) {
  if (hipGraphCreate(graph, 0)) return 0;
  for (size_t i = 0; i < ROOTS; i++) {
    hipGraphNode_t node;
    hipMemsetParams fill;
    fill.dst = device + i * SIZE;
    fill.pitch = fill.width = SIZE;
    fill.value = 2;
    fill.elementSize = 1;
    fill.height = 1;
    if (hipGraphAddMemsetNode(&node, *graph, NULL, 0, &fill)) return 0;
  }
  return 1;
}

int main(void) {
  char *device, host[ROOTS][SIZE];
  hipStream_t stream;
  hipGraph_t graph;
  hipGraphExec_t executable;
  if (hipMalloc((void **)&device, sizeof host) || hipStreamCreate(&stream) ||
      !make_roots(&graph, device) || hipGraphInstantiate(&executable, graph, NULL, NULL, 0) ||
      hipLaunchHostFunc(stream, stall, NULL) || hipMemsetAsync(device, 1, sizeof host, stream) ||
      hipGraphLaunch(executable, stream) ||
      hipMemcpy(host, device, sizeof host, hipMemcpyDeviceToHost))
    return 2;
  printf("the roots left %d %d %d, and should leave 2 2 2\n", *host[0], *host[1], *host[2]);
  return *host[0] != 2 || *host[1] != 2 || *host[2] != 2;
}
