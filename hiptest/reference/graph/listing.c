// Listing a graph's nodes and edges, into an array or a file.
#include <stdio.h>

#include "hiptest/reference/graph/node.h"

// The caller's array, which may be absent, too short or too long.
typedef struct {
  hipGraphNode_t *nodes;
  size_t room;
  size_t found;
} listing;

static listing listing_into(hipGraphNode_t *nodes, const size_t *count) {
  return (listing){nodes, nodes ? *count : 0, 0};
}

static void list(listing *out, graph_node *node) {
  if (out->found < out->room) out->nodes[out->found] = node;
  out->found++;
}

// Returns the count to report.
static size_t finish(const listing *out) {
  for (size_t i = out->found; i < out->room; i++) out->nodes[i] = NULL;
  return out->nodes && out->room < out->found ? out->room : out->found;
}

static hipError_t get_nodes(hipGraph_t graph, bool only_roots, hipGraphNode_t *nodes,
                            size_t *count) {
  if (!handle_is(graph, HANDLE_GRAPH) || !count) return hipErrorInvalidValue;
  listing out = listing_into(nodes, count);
  for (size_t i = 0; i < graph->count; i++) {
    if (!only_roots || graph->nodes[i]->dependencies.count == 0) list(&out, graph->nodes[i]);
  }
  *count = finish(&out);
  return hipSuccess;
}

hipError_t hipGraphGetNodes(hipGraph_t graph, hipGraphNode_t *nodes, size_t *numNodes) {
  return API_CALL(get_nodes(graph, false, nodes, numNodes));
}

hipError_t hipGraphGetRootNodes(hipGraph_t graph, hipGraphNode_t *pRootNodes,
                                size_t *pNumRootNodes) {
  return API_CALL(get_nodes(graph, true, pRootNodes, pNumRootNodes));
}

static hipError_t get_neighbours(const graph_node *node, bool earlier, hipGraphNode_t *nodes,
                                 size_t *count) {
  if (!handle_is(node, HANDLE_GRAPH_NODE) || !count) return hipErrorInvalidValue;
  listing out = listing_into(nodes, count);
  graph_node **all = node->graph->nodes;
  for (size_t i = 0; earlier && i < node->dependencies.count; i++)
    list(&out, all[node->dependencies.indices[i]]);
  for (size_t i = 0; !earlier && i < node->graph->count; i++) {
    if (node_set_has(&all[i]->dependencies, node->index)) list(&out, all[i]);
  }
  *count = finish(&out);
  return hipSuccess;
}

hipError_t hipGraphNodeGetDependencies(hipGraphNode_t node, hipGraphNode_t *pDependencies,
                                       size_t *pNumDependencies) {
  return API_CALL(get_neighbours(node, true, pDependencies, pNumDependencies));
}

hipError_t hipGraphNodeGetDependentNodes(hipGraphNode_t node, hipGraphNode_t *pDependentNodes,
                                         size_t *pNumDependentNodes) {
  return API_CALL(get_neighbours(node, false, pDependentNodes, pNumDependentNodes));
}

static hipError_t get_edges(hipGraph_t graph, hipGraphNode_t *from, hipGraphNode_t *to,
                            size_t *count) {
  if (!handle_is(graph, HANDLE_GRAPH) || !count || !from != !to) return hipErrorInvalidValue;
  listing starts = listing_into(from, count), ends = listing_into(to, count);
  for (size_t i = 0; i < graph->count; i++) {
    const node_set *before = &graph->nodes[i]->dependencies;
    for (size_t k = 0; k < before->count; k++) {
      list(&starts, graph->nodes[before->indices[k]]);
      list(&ends, graph->nodes[i]);
    }
  }
  finish(&starts);
  *count = finish(&ends);
  return hipSuccess;
}

hipError_t hipGraphGetEdges(hipGraph_t graph, hipGraphNode_t *from, hipGraphNode_t *to,
                            size_t *numEdges) {
  return API_CALL(get_edges(graph, from, to, numEdges));
}

// Any flag adds each node's type.
static hipError_t print_dot(hipGraph_t graph, const char *path, unsigned flags) {
  if (!handle_is(graph, HANDLE_GRAPH) || !path) return hipErrorInvalidValue;
  FILE *file = fopen(path, "we");
  if (!file) return hipErrorOperatingSystem;
  fputs("digraph dot {\n", file);
  for (size_t i = 0; i < graph->count; i++) {
    const graph_node *node = graph->nodes[i];
    fprintf(file, "  node_%zu", i);
    if (flags) fprintf(file, " [label=\"%zu, of type %d\"]", i, node->task.type);
    fputs(";\n", file);
    for (size_t k = 0; k < node->dependencies.count; k++)
      fprintf(file, "  node_%zu -> node_%zu;\n", node->dependencies.indices[k], i);
  }
  fputs("}\n", file);
  return fclose(file) == 0 ? hipSuccess : hipErrorOperatingSystem;
}

hipError_t hipGraphDebugDotPrint(hipGraph_t graph, const char *path, unsigned flags) {
  return API_CALL(print_dot(graph, path, flags));
}
