#include "hiptest/reference/graph/graph.h"

#include <stdlib.h>
#include <string.h>

#include "hiptest/reference/core/support.h"
#include "hiptest/reference/graph/node.h"
#include "hiptest/reference/graph/user_object.h"

static uint64_t last_search;

// Whether this is the search's first visit to the node.
static bool visit(graph_node *node, uint64_t search) {
  const bool is_first = node->last_search != search;
  node->last_search = search;
  return is_first;
}

bool node_set_has(const node_set *set, size_t index) {
  for (size_t i = 0; i < set->count; i++) {
    if (set->indices[i] == index) return true;
  }
  return false;
}

// For an index that is known to be new, which spares a search.
static void node_set_append(node_set *set, size_t index) {
  set->indices = must_have(reallocarray(set->indices, set->count + 1, sizeof *set->indices));
  set->indices[set->count++] = index;
}

void node_set_add(node_set *set, size_t index) {
  if (!node_set_has(set, index)) node_set_append(set, index);
}

void node_set_merge(node_set *set, const node_set *more) {
  const size_t old_count = set->count;
  for (size_t i = 0; i < more->count; i++) {
    if (!node_set_has(&(node_set){set->indices, old_count}, more->indices[i]))
      node_set_append(set, more->indices[i]);
  }
}

void node_set_remove(node_set *set, size_t index) {
  size_t kept = 0;
  for (size_t i = 0; i < set->count; i++) {
    if (set->indices[i] != index) set->indices[kept++] = set->indices[i];
  }
  set->count = kept;
}

hipError_t node_set_read(node_set *set, hipGraph_t graph, const hipGraphNode_t *nodes,
                         size_t count) {
  if (count > 0 && !nodes) return hipErrorInvalidValue;
  const uint64_t search = ++last_search;
  for (size_t i = 0; i < count; i++) {
    if (!node_is_in(nodes[i], graph) || !visit(nodes[i], search)) return hipErrorInvalidValue;
  }
  const size_t old_count = set->count;
  for (size_t i = 0; i < count; i++) {
    if (!node_set_has(&(node_set){set->indices, old_count}, nodes[i]->index))
      node_set_append(set, nodes[i]->index);
  }
  return hipSuccess;
}

void node_set_clear(node_set *set) {
  free(set->indices);
  *set = (node_set){0};
}

hipGraph_t graph_create(void) {
  static uint64_t last_id;
  hipGraph_t graph = new_zeroed(sizeof *graph);
  graph->id = ++last_id;
  return graph;
}

hipGraph_t graph_publish(hipGraph_t graph) {
  if (!handle_is(graph, HANDLE_GRAPH)) handle_open(&graph->handle, HANDLE_GRAPH);
  return graph;
}

static void free_node(graph_node *node) {
  handle_close(&node->handle);
  node_replace(node, (node_task){0});
  node_set_clear(&node->dependencies);
  free(node);
}

void graph_destroy(hipGraph_t graph) {
  handle_close(&graph->handle);
  for (size_t i = 0; i < graph->count; i++) free_node(graph->nodes[i]);
  holds_release(graph->holds);
  free(graph->nodes);
  free(graph);
}

static void add_edge(graph_node *to, size_t from) {
  node_set_append(&to->dependencies, from);
  to->graph->nodes[from]->dependent_count++;
}

static void remove_edge(graph_node *to, size_t from) {
  node_set_remove(&to->dependencies, from);
  to->graph->nodes[from]->dependent_count--;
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
  if (job->given) copy.given = memcpy(new_zeroed(job->given_size), job->given, job->given_size);
  return copy;
}

void node_replace(graph_node *node, node_task job) {
  operation_release(&node->task.work);
  if (node->task.child) graph_destroy(node->task.child);
  free(node->task.given);
  node->task = job;
}

hipGraph_t graph_copy(hipGraph_t graph) {
  hipGraph_t copy = graph_create();
  for (size_t i = 0; i < graph->count; i++) {
    const graph_node *original = graph->nodes[i];
    graph_node *node = graph_append(copy, node_task_copy(&original->task), &(node_set){0});
    node->original_id = original->id;
    node->dependent_count = original->dependent_count;
    node->attributes = original->attributes;
    node_set_merge(&node->dependencies, &original->dependencies);
  }
  copy->holds = holds_copy(graph->holds);
  return copy;
}

graph_node *graph_find_copy(hipGraph_t graph, const graph_node *original) {
  // It is at the original's index, unless a node has been destroyed.
  for (size_t i = 0; i < graph->count; i++) {
    graph_node *node = graph->nodes[(original->index + i) % graph->count];
    if (node->original_id == original->id) return node;
  }
  return NULL;
}

hipError_t graph_check_no_memory_nodes(hipGraph_t graph) {
  for (size_t i = 0; i < graph->count; i++) {
    const hipGraphNodeType type = graph->nodes[i]->task.type;
    if (type == hipGraphNodeTypeMemAlloc || type == hipGraphNodeTypeMemFree)
      return hipErrorNotSupported;
  }
  return hipSuccess;
}

bool graph_ends_in(hipGraph_t graph, const node_set *ends) {
  for (size_t i = 0; i < graph->count; i++) {
    const graph_node *node = graph->nodes[i];
    if (node->must_be_joined && node->dependent_count == 0 && !node_set_has(ends, i)) return false;
  }
  return true;
}

static hipError_t destroy_graph(hipGraph_t graph) {
  if (!handle_is(graph, HANDLE_GRAPH) || graph->is_embedded || graph->is_capturing)
    return hipErrorInvalidValue;
  graph_destroy(graph);
  return hipSuccess;
}

hipError_t hipGraphDestroy(hipGraph_t graph) {
  return API_CALL(destroy_graph(graph));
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
  TRY(graph_check_no_memory_nodes(graph));
  *result = graph_publish(graph_copy(graph));
  return hipSuccess;
}

hipError_t hipGraphClone(hipGraph_t *pGraphClone, hipGraph_t originalGraph) {
  return API_CALL(clone_graph(pGraphClone, originalGraph));
}

static hipError_t find_in_clone(hipGraphNode_t *result, const graph_node *original,
                                hipGraph_t clone) {
  if (!result || !handle_is(original, HANDLE_GRAPH_NODE) || !handle_is(clone, HANDLE_GRAPH))
    return hipErrorInvalidValue;
  graph_node *copy = graph_find_copy(clone, original);
  if (!copy) return hipErrorInvalidValue;
  *result = copy;
  return hipSuccess;
}

hipError_t hipGraphNodeFindInClone(hipGraphNode_t *pNode, hipGraphNode_t originalNode,
                                   hipGraph_t clonedGraph) {
  return API_CALL(find_in_clone(pNode, originalNode, clonedGraph));
}

static bool comes_after(const graph_node *node, const graph_node *other) {
  if (node == other || other->dependent_count == 0) return node == other;
  const uint64_t search = ++last_search;
  node_set pending = {0};
  node_set_append(&pending, node->index);
  while (pending.count > 0 && other->last_search != search) {
    const node_set *before = &node->graph->nodes[pending.indices[--pending.count]]->dependencies;
    for (size_t i = 0; i < before->count; i++) {
      if (visit(node->graph->nodes[before->indices[i]], search))
        node_set_append(&pending, before->indices[i]);
    }
  }
  node_set_clear(&pending);
  return other->last_search == search;
}

static hipError_t add_dependency(hipGraph_t graph, const graph_node *from, graph_node *to) {
  if (!node_is_in(from, graph) || !node_is_in(to, graph) ||
      node_set_has(&to->dependencies, from->index) || comes_after(from, to)) {
    return hipErrorInvalidValue;
  }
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

static hipError_t remove_dependencies(hipGraph_t graph, const hipGraphNode_t *from,
                                      const hipGraphNode_t *to, size_t count) {
  if (!handle_is(graph, HANDLE_GRAPH) || (count > 0 && !(from && to))) return hipErrorInvalidValue;
  for (size_t i = 0; i < count; i++) {
    if (!node_is_in(from[i], graph) || !node_is_in(to[i], graph) ||
        !node_set_has(&to[i]->dependencies, from[i]->index)) {
      return hipErrorInvalidValue;
    }
    TRY(graph_check_no_memory_nodes(graph));
    remove_edge(to[i], from[i]->index);
  }
  return hipSuccess;
}

hipError_t hipGraphRemoveDependencies(hipGraph_t graph, const hipGraphNode_t *from,
                                      const hipGraphNode_t *to, size_t numDependencies) {
  return API_CALL(remove_dependencies(graph, from, to, numDependencies));
}

// The nodes after it move up, which a capture's sets of indices would not survive.
static hipError_t destroy_node(graph_node *node) {
  if (!handle_is(node, HANDLE_GRAPH_NODE) || node->graph->is_capturing) return hipErrorInvalidValue;
  hipGraph_t graph = node->graph;
  TRY(graph_check_no_memory_nodes(graph));
  while (node->dependencies.count > 0) remove_edge(node, node->dependencies.indices[0]);
  graph->count--;
  for (size_t i = 0; i < graph->count; i++) {
    graph_node *other = graph->nodes[i] = graph->nodes[i < node->index ? i : i + 1];
    other->index = i;
    node_set *before = &other->dependencies;
    node_set_remove(before, node->index);
    for (size_t k = 0; k < before->count; k++)
      before->indices[k] -= before->indices[k] > node->index;
  }
  free_node(node);
  return hipSuccess;
}

hipError_t hipGraphDestroyNode(hipGraphNode_t node) {
  return API_CALL(destroy_node(node));
}
