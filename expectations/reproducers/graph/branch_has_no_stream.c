// A graph whose edges form no cycle can be launched. In this one, each knot's second branch meets
// its first, and a third branch follows.
//   cc -D__HIP_PLATFORM_AMD__ branch_has_no_stream.c -lamdhip64
#include <hip/hip_runtime_api.h>
#include <stdio.h>
#include <string.h>

// With few knots, AMD's runtime schedules the graph in another way.
enum { KNOTS = 8, NODES = 4 * KNOTS };

static hipGraph_t graph;
static hipGraphNode_t nodes[NODES];
static char *device;

// Node i fills byte i with 1.
static hipError_t add(int i, int first_dependency, size_t dependencies) {
  hipMemsetParams fill;
  fill.dst = device + i;
  fill.pitch = fill.width = fill.height = 1;
  fill.value = fill.elementSize = 1;
  return hipGraphAddMemsetNode(&nodes[i], graph, dependencies ? &nodes[first_dependency] : NULL,
                               dependencies, &fill);
}

int main(void) {
  char host[NODES];
  hipGraphExec_t executable;
  if (hipMalloc((void **)&device, NODES) || hipMemset(device, 0, NODES) ||
      hipGraphCreate(&graph, 0))
    return 2;
  for (int i = 0; i < NODES; i += 4) {
    if (add(i, i - 2, i ? 2 : 0) || add(i + 1, i, 1) || add(i + 2, i, 2) || add(i + 3, i, 1))
      return 2;
  }
  if (hipGraphInstantiate(&executable, graph, NULL, NULL, 0)) return 2;
  puts("launching the graph");
  fflush(stdout);
  if (hipGraphLaunch(executable, NULL) || hipMemcpy(host, device, NODES, hipMemcpyDeviceToHost))
    return 1;
  const int has_run = !memchr(host, 0, NODES);
  puts(has_run ? "every node ran" : "a node did not run");
  return !has_run;
}
