// The inside of a graph, for the files that build, edit and launch one.
#ifndef HIPTEST_REFERENCE_GRAPH_NODE_H_
#define HIPTEST_REFERENCE_GRAPH_NODE_H_

#include "hiptest/reference/graph/graph.h"

// What a node does.
typedef struct {
  hipGraphNodeType type;
  operation work;
  hipGraph_t child;  // Owned.
  hipEvent_t event;
  union {  // As the application gave them.
    hipMemsetParams fill;
    hipMemcpy3DParms copy;
  };
} node_task;

typedef struct hipGraphNode {
  handle_kind handle;
  hipGraph_t graph;
  size_t index;
  uint64_t id;           // Never reused.
  uint64_t original_id;  // Of the node that this is a copy of.
  node_task task;
  node_set dependencies;
  bool has_dependents;
  bool is_disabled;
} graph_node;

struct ihipGraph {
  handle_kind handle;
  graph_node **nodes;  // In the order of their creation.
  size_t count;
  size_t capacity;
};

static inline bool node_is_in(const graph_node *node, hipGraph_t graph) {
  return handle_is(node, HANDLE_GRAPH_NODE) && node->graph == graph;
}

// Describes a captured operation.
node_task node_task_for(operation work);
node_task node_task_copy(const node_task *job);

// These take over the task.
graph_node *graph_append(hipGraph_t graph, node_task job, const node_set *dependencies);
void node_replace(graph_node *node, node_task job);

hipGraph_t graph_copy(hipGraph_t graph);

// The executable graph's own copy of a node.
hipError_t executable_find(hipGraphExec_t executable, const graph_node *original,
                           graph_node **node);

// Whether an executable graph's node can take on another task of its type.
bool executable_accepts(const node_task *present, const node_task *wanted);

#endif  // HIPTEST_REFERENCE_GRAPH_NODE_H_
