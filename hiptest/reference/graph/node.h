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
    hipMemAllocNodeParams block;  // A free node has only its address.
    hipCtx_t context;             // Of a batch.
  };
  // A description that only one getter wants, such as a batch's array. Owned.
  void *given;
  size_t given_size;
} node_task;

// A kernel node only remembers these.
typedef struct {
  hipAccessPolicyWindow window;
  int cooperative;
  int priority;
} kernel_attributes;

typedef struct hipGraphNode {
  handle_kind handle;
  hipGraph_t graph;
  size_t index;
  uint64_t id;           // Never reused.
  uint64_t original_id;  // Of the node that this is a copy of.
  node_task task;
  node_set dependencies;
  size_t dependent_count;
  uint64_t last_search;  // The last to visit it.
  kernel_attributes attributes;
  bool is_disabled;
  bool must_be_joined;  // Before the capture that made it ends.
} graph_node;

struct ihipGraph {
  handle_kind handle;
  graph_node **nodes;  // In the order of their creation.
  size_t count;
  size_t capacity;
  uint64_t id;       // Never reused.
  bool is_embedded;  // A child node owns it.
  bool is_capturing;
  struct hold *holds;  // Its references to user objects.
};

static inline bool node_is_in(const graph_node *node, hipGraph_t graph) {
  return handle_is(node, HANDLE_GRAPH_NODE) && node->graph == graph;
}

static inline hipError_t node_check_type(const graph_node *node, hipGraphNodeType type) {
  return handle_is(node, HANDLE_GRAPH_NODE) && node->task.type == type ? hipSuccess
                                                                       : hipErrorInvalidValue;
}

// Adds the nodes to the set, if all are in the graph and none is named twice.
hipError_t node_set_read(node_set *set, hipGraph_t graph, const hipGraphNode_t *nodes,
                         size_t count);

// Describes a captured operation.
node_task node_task_for(operation work);
node_task node_task_copy(const node_task *job);

// These take over the task.
graph_node *graph_append(hipGraph_t graph, node_task job, const node_set *dependencies);
void node_replace(graph_node *node, node_task job);

hipGraph_t graph_copy(hipGraph_t graph);

// The graph's copy of a node, or null.
graph_node *graph_find_copy(hipGraph_t graph, const graph_node *original);

// A graph with allocation or free nodes cannot be copied or lose a part, as in CUDA.
hipError_t graph_check_no_memory_nodes(hipGraph_t graph);

// The executable graph's own copy of a node.
hipError_t executable_find(hipGraphExec_t executable, const graph_node *original,
                           graph_node **node);

// Whether an executable graph's node can take on another task of its type.
bool executable_accepts(const node_task *present, const node_task *wanted);

#endif  // HIPTEST_REFERENCE_GRAPH_NODE_H_
