#include "hiptest/reference/graph/graph.h"

#include <stdlib.h>

#include "hiptest/reference/core/support.h"
#include "hiptest/reference/graph/node.h"

bool node_set_has(const node_set *set, size_t index) {
  for (size_t i = 0; i < set->count; i++) {
    if (set->indices[i] == index) return true;
  }
  return false;
}

void node_set_add(node_set *set, size_t index) {
  if (node_set_has(set, index)) return;
  set->indices = must_have(reallocarray(set->indices, set->count + 1, sizeof *set->indices));
  set->indices[set->count++] = index;
}

void node_set_merge(node_set *set, const node_set *more) {
  for (size_t i = 0; i < more->count; i++) node_set_add(set, more->indices[i]);
}

void node_set_clear(node_set *set) {
  free(set->indices);
  *set = (node_set){0};
}

hipGraph_t graph_create(void) {
  return new_zeroed(sizeof(struct ihipGraph));
}

hipGraph_t graph_publish(hipGraph_t graph) {
  handle_open(&graph->handle, HANDLE_GRAPH);
  return graph;
}

void graph_destroy(hipGraph_t graph) {
  handle_close(&graph->handle);
  for (size_t i = 0; i < graph->count; i++) {
    handle_close(&graph->nodes[i]->handle);
    operation_release(&graph->nodes[i]->task.work);
    if (graph->nodes[i]->task.child) graph_destroy(graph->nodes[i]->task.child);
    node_set_clear(&graph->nodes[i]->dependencies);
    free(graph->nodes[i]);
  }
  free(graph->nodes);
  free(graph);
}

static void add_edge(graph_node *to, size_t from) {
  node_set_add(&to->dependencies, from);
  to->graph->nodes[from]->has_dependents = true;
}

graph_node *graph_append(hipGraph_t graph, node_task job, const node_set *dependencies) {
  static uint64_t last_id;
  if (graph->count == graph->capacity) {
    graph->capacity = 2 * graph->capacity + 4;
    graph->nodes = must_have(reallocarray(graph->nodes, graph->capacity, sizeof(graph_node *)));
  }
  graph_node *node = new_zeroed(sizeof *node);
  *node = (graph_node){.graph = graph, .index = graph->count, .id = ++last_id, .task = job};
  handle_open(&node->handle, HANDLE_GRAPH_NODE);
  for (size_t i = 0; i < dependencies->count; i++) add_edge(node, dependencies->indices[i]);
  graph->nodes[graph->count++] = node;
  return node;
}

node_task node_task_copy(const node_task *job) {
  node_task copy = *job;
  copy.work = operation_copy(&job->work);
  if (job->child) copy.child = graph_copy(job->child);
  return copy;
}

void node_replace(graph_node *node, node_task job) {
  operation_release(&node->task.work);
  if (node->task.child) graph_destroy(node->task.child);
  node->task = job;
}

hipGraph_t graph_copy(hipGraph_t graph) {
  hipGraph_t copy = graph_create();
  for (size_t i = 0; i < graph->count; i++) {
    const graph_node *original = graph->nodes[i];
    graph_node *node = graph_append(copy, node_task_copy(&original->task), &(node_set){0});
    node->original_id = original->id;
    node->has_dependents = original->has_dependents;
    node_set_merge(&node->dependencies, &original->dependencies);
  }
  return copy;
}

bool graph_ends_in(hipGraph_t graph, const node_set *ends) {
  for (size_t i = 0; i < graph->count; i++) {
    if (!graph->nodes[i]->has_dependents && !node_set_has(ends, i)) return false;
  }
  return true;
}

static hipError_t destroy_graph(hipGraph_t graph) {
  if (!handle_is(graph, HANDLE_GRAPH)) return hipErrorInvalidValue;
  graph_destroy(graph);
  return hipSuccess;
}

hipError_t hipGraphDestroy(hipGraph_t graph) {
  return API_CALL(destroy_graph(graph));
}

static hipError_t get_nodes(hipGraph_t graph, hipGraphNode_t *nodes, size_t *count) {
  if (!handle_is(graph, HANDLE_GRAPH) || !count) return hipErrorInvalidValue;
  for (size_t i = 0; nodes && i < *count; i++) nodes[i] = i < graph->count ? graph->nodes[i] : NULL;
  if (!nodes || *count > graph->count) *count = graph->count;
  return hipSuccess;
}

hipError_t hipGraphGetNodes(hipGraph_t graph, hipGraphNode_t *nodes, size_t *numNodes) {
  return API_CALL(get_nodes(graph, nodes, numNodes));
}

static hipError_t create_graph(hipGraph_t *result, unsigned flags) {
  if (!result || flags) return hipErrorInvalidValue;
  *result = graph_publish(graph_create());
  return hipSuccess;
}

hipError_t hipGraphCreate(hipGraph_t *pGraph, unsigned flags) {
  return API_CALL(create_graph(pGraph, flags));
}

static hipError_t clone_graph(hipGraph_t *result, hipGraph_t graph) {
  if (!result || !handle_is(graph, HANDLE_GRAPH)) return hipErrorInvalidValue;
  *result = graph_publish(graph_copy(graph));
  return hipSuccess;
}

hipError_t hipGraphClone(hipGraph_t *pGraphClone, hipGraph_t originalGraph) {
  return API_CALL(clone_graph(pGraphClone, originalGraph));
}

static hipError_t get_edges(hipGraph_t graph, hipGraphNode_t *from, hipGraphNode_t *to,
                            size_t *count) {
  if (!handle_is(graph, HANDLE_GRAPH) || !count || !from != !to) return hipErrorInvalidValue;
  size_t room = from ? *count : 0;
  size_t edges = 0;
  for (size_t i = 0; i < graph->count; i++) {
    const node_set *before = &graph->nodes[i]->dependencies;
    for (size_t k = 0; k < before->count; k++, edges++) {
      if (edges >= room) continue;
      from[edges] = graph->nodes[before->indices[k]];
      to[edges] = graph->nodes[i];
    }
  }
  for (size_t i = edges; i < room; i++) from[i] = to[i] = NULL;
  if (!from || edges < room) *count = edges;
  return hipSuccess;
}

hipError_t hipGraphGetEdges(hipGraph_t graph, hipGraphNode_t *from, hipGraphNode_t *to,
                            size_t *numEdges) {
  return API_CALL(get_edges(graph, from, to, numEdges));
}

static bool comes_after(const graph_node *node, const graph_node *other, bool *visited) {
  if (node == other) return true;
  if (visited[node->index]) return false;
  visited[node->index] = true;
  for (size_t i = 0; i < node->dependencies.count; i++) {
    if (comes_after(node->graph->nodes[node->dependencies.indices[i]], other, visited)) return true;
  }
  return false;
}

static hipError_t add_dependency(hipGraph_t graph, const graph_node *from, graph_node *to) {
  if (!node_is_in(from, graph) || !node_is_in(to, graph) ||
      node_set_has(&to->dependencies, from->index)) {
    return hipErrorInvalidValue;
  }
  bool *visited = new_zeroed(graph->count);
  bool closes_a_cycle = comes_after(from, to, visited);
  free(visited);
  if (closes_a_cycle) return hipErrorInvalidValue;
  add_edge(to, from->index);
  return hipSuccess;
}

static hipError_t add_dependencies(hipGraph_t graph, const hipGraphNode_t *from,
                                   const hipGraphNode_t *to, size_t count) {
  if (!handle_is(graph, HANDLE_GRAPH) || (count > 0 && !(from && to))) return hipErrorInvalidValue;
  for (size_t i = 0; i < count; i++) TRY(add_dependency(graph, from[i], to[i]));
  return hipSuccess;
}

hipError_t hipGraphAddDependencies(hipGraph_t graph, const hipGraphNode_t *from,
                                   const hipGraphNode_t *to, size_t numDependencies) {
  return API_CALL(add_dependencies(graph, from, to, numDependencies));
}
