// One function for each type of node serves the calls that add it, change it in a graph, and change
// it in an executable graph.
#ifndef HIPTEST_REFERENCE_GRAPH_PLACE_H_
#define HIPTEST_REFERENCE_GRAPH_PLACE_H_

#include "hiptest/reference/graph/node.h"

// Where a task is to go.
typedef struct {
  enum { TO_NEW_NODE, TO_GRAPH_NODE, TO_EXECUTABLE_NODE } kind;
  hipGraphNode_t *result;
  hipGraph_t graph;
  const hipGraphNode_t *after;
  size_t after_count;
  hipGraphNode_t node;
  hipGraphExec_t executable;
} place;

// These use the parameters' names from HIP's header.
#define NEW_NODE \
  ((place){TO_NEW_NODE, pGraphNode, graph, pDependencies, numDependencies, NULL, NULL})
#define GRAPH_NODE ((place){.kind = TO_GRAPH_NODE, .node = node})
#define EXECUTABLE_NODE \
  ((place){.kind = TO_EXECUTABLE_NODE, .node = node, .executable = hGraphExec})

// The node gets a copy of the task.
hipError_t put_task(place where, node_task job);

hipError_t put_fill(place where, const hipMemsetParams *fill);
hipError_t put_copy(place where, const hipMemcpy3DParms *copy);
hipError_t put_kernel(place where, const hipKernelNodeParams *launch);
hipError_t put_host_call(place where, const hipHostNodeParams *call);
hipError_t put_child(place where, hipGraph_t child);
hipError_t put_event(place where, hipGraphNodeType type, hipEvent_t event);
hipError_t put_allocation(place where, hipMemAllocNodeParams *wanted);
hipError_t put_free(place where, void *pointer);

#endif  // HIPTEST_REFERENCE_GRAPH_PLACE_H_
