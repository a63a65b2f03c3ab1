// Graphs: operations, and the order between them.
#ifndef HIPTEST_REFERENCE_GRAPH_GRAPH_H_
#define HIPTEST_REFERENCE_GRAPH_GRAPH_H_

#include "hiptest/reference/stream/operation.h"

// Indices into a graph's nodes.
typedef struct {
  size_t *indices;
  size_t count;
} node_set;

bool node_set_has(const node_set *set, size_t index);
void node_set_add(node_set *set, size_t index);
void node_set_merge(node_set *set, const node_set *more);
void node_set_remove(node_set *set, size_t index);
void node_set_clear(node_set *set);

hipGraph_t graph_create(void);
void graph_destroy(hipGraph_t graph);

// Whether every node that a capture must join is in `ends`, or comes before another.
bool graph_ends_in(hipGraph_t graph, const node_set *ends);

// Makes the graph a valid handle.
hipGraph_t graph_publish(hipGraph_t graph);

#endif  // HIPTEST_REFERENCE_GRAPH_GRAPH_H_
