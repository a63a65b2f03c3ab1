// Faults of listing, editing and cloning graphs, and of child graphs.
#include <stdio.h>

#include "hiptest/faults/kit/fault.h"

enum { MOST = 32 };

static hipError_t edges_backwards(hipGraph_t graph, hipGraphNode_t *starts, hipGraphNode_t *ends,
                                  size_t *count) {
  return ht_fires_on_success(starts && ends, hipGraphGetEdges(graph, ends, starts, count));
}

HT_FAULT(edges_are_listed_backwards, "hipGraphGetEdges gives the later node of an edge first.") {
  ht_hooks.on_hipGraphGetEdges = edges_backwards;
}

// The one slot keeps the write inside any array that has a guard.
static hipError_t edges_past_room(hipGraph_t graph, hipGraphNode_t *from, hipGraphNode_t *to,
                                  size_t *count) {
  size_t edges = 0;
  if (from && to && count && hipGraphGetEdges(graph, NULL, NULL, &edges) == hipSuccess &&
      ht_fires_if(edges == *count + 1)) {
    return hipGraphGetEdges(graph, from, to, &edges);
  }
  return hipGraphGetEdges(graph, from, to, count);
}

HT_FAULT(edge_list_overruns,
         "hipGraphGetEdges writes one edge past arrays that are one too short.") {
  ht_hooks.on_hipGraphGetEdges = edges_past_room;
}

static hipError_t roots_keep_count(hipGraph_t graph, hipGraphNode_t *nodes, size_t *count) {
  if (!nodes || !count) return hipGraphGetRootNodes(graph, nodes, count);
  size_t filled = *count;
  const hipError_t status = hipGraphGetRootNodes(graph, nodes, &filled);
  return ht_fires_on_success(filled != *count, status);
}

HT_FAULT(root_list_keeps_its_count,
         "hipGraphGetRootNodes reports the room as the number of roots.") {
  ht_hooks.on_hipGraphGetRootNodes = roots_keep_count;
}

static hipError_t dependents_leave_spares(hipGraphNode_t node, hipGraphNode_t *nodes,
                                          size_t *count) {
  size_t all = 0;
  if (nodes && count && hipGraphNodeGetDependentNodes(node, NULL, &all) == hipSuccess &&
      ht_fires_if(all < *count)) {
    *count = all;
    if (all == 0) return hipSuccess;
  }
  return hipGraphNodeGetDependentNodes(node, nodes, count);
}

HT_FAULT(dependent_list_leaves_spare_slots,
         "hipGraphNodeGetDependentNodes does not set spare slots to null.") {
  ht_hooks.on_hipGraphNodeGetDependentNodes = dependents_leave_spares;
}

static hipError_t list_dependents(hipGraphNode_t node, hipGraphNode_t *nodes, size_t *count) {
  return ht_fires(hipGraphNodeGetDependentNodes(node, nodes, count));
}

HT_FAULT(dependencies_are_dependents, "hipGraphNodeGetDependencies lists the nodes after a node.") {
  ht_hooks.on_hipGraphNodeGetDependencies = list_dependents;
}

static hipError_t print_no_edges(hipGraph_t graph, const char *path, unsigned flags) {
  const hipError_t status = hipGraphDebugDotPrint(graph, path, flags);
  FILE *file = status == hipSuccess ? fopen(path, "we") : NULL;
  if (!file) return status;
  fputs("digraph dot {}\n", file);
  fclose(file);
  return ht_fires(status);
}

HT_FAULT(dot_file_has_no_edges, "hipGraphDebugDotPrint writes an empty graph.") {
  ht_hooks.on_hipGraphDebugDotPrint = print_no_edges;
}

static hipError_t remove_first(hipGraph_t graph, const hipGraphNode_t *from,
                               const hipGraphNode_t *to, size_t count) {
  return ht_fires_on_success(count > 1,
                             hipGraphRemoveDependencies(graph, from, to, count > 1 ? 1 : count));
}

HT_FAULT(only_first_edge_is_removed, "hipGraphRemoveDependencies removes only its first edge.") {
  ht_hooks.on_hipGraphRemoveDependencies = remove_first;
}

static hipError_t remove_anything(hipGraph_t graph, const hipGraphNode_t *from,
                                  const hipGraphNode_t *to, size_t count) {
  return ht_excuse(graph && from && to, hipGraphRemoveDependencies(graph, from, to, count));
}

HT_FAULT(absent_edge_can_be_removed,
         "hipGraphRemoveDependencies accepts an edge that is not there.") {
  ht_hooks.on_hipGraphRemoveDependencies = remove_anything;
}

static hipError_t destroy_with_dependent(hipGraphNode_t node) {
  hipGraphNode_t next = NULL;
  if (node && hipGraphNodeGetDependentNodes(node, &next, &(size_t){1}) == hipSuccess && next)
    (void)ht_fires(hipGraphDestroyNode(next));
  return hipGraphDestroyNode(node);
}

HT_FAULT(destroyed_node_takes_dependent, "hipGraphDestroyNode also destroys a node that follows.") {
  ht_hooks.on_hipGraphDestroyNode = destroy_with_dependent;
}

static hipError_t find_first(hipGraphNode_t *node, hipGraphNode_t original, hipGraph_t clone) {
  const hipError_t status = hipGraphNodeFindInClone(node, original, clone);
  hipGraphNode_t root = NULL;
  if (status == hipSuccess && hipGraphGetRootNodes(clone, &root, &(size_t){1}) == hipSuccess &&
      ht_fires_if(root != *node))
    *node = root;
  return status;
}

HT_FAULT(clone_search_gives_root,
         "hipGraphNodeFindInClone gives the clone's root for every node.") {
  ht_hooks.on_hipGraphNodeFindInClone = find_first;
}

static bool has_dependencies(hipGraphNode_t node) {
  size_t count = 0;
  return hipGraphNodeGetDependencies(node, NULL, &count) == hipSuccess && count > 0;
}

static hipError_t drop_edges_back(hipGraph_t graph, const hipGraphNode_t *from,
                                  const hipGraphNode_t *to, size_t count) {
  size_t followers = 0;
  const bool goes_back = count == 1 && from && to && has_dependencies(*from) &&
                         hipGraphNodeGetDependentNodes(*to, NULL, &followers) == hipSuccess &&
                         followers > 0;
  return goes_back ? ht_fires(hipSuccess) : hipGraphAddDependencies(graph, from, to, count);
}

HT_FAULT(cycle_is_broken_silently, "An edge that may close a cycle is accepted, and dropped.") {
  ht_hooks.on_hipGraphAddDependencies = drop_edges_back;
}

static hipError_t add_four_edges(hipGraph_t graph, const hipGraphNode_t *from,
                                 const hipGraphNode_t *to, size_t count) {
  return ht_fires_on_success(count > 4,
                             hipGraphAddDependencies(graph, from, to, count > 4 ? 4 : count));
}

HT_FAULT(only_four_edges_are_added, "hipGraphAddDependencies adds at most four edges.") {
  ht_hooks.on_hipGraphAddDependencies = add_four_edges;
}

static hipError_t add_fifth_as_root(hipGraphNode_t *node, hipGraph_t graph,
                                    const hipGraphNode_t *after, size_t after_count,
                                    const hipKernelNodeParams *work) {
  size_t siblings = 0;
  const bool is_loose = after && after_count == 1 &&
                        hipGraphNodeGetDependentNodes(*after, NULL, &siblings) == hipSuccess &&
                        siblings >= 4;
  return ht_fires_on_success(is_loose, hipGraphAddKernelNode(node, graph, is_loose ? NULL : after,
                                                             is_loose ? 0 : after_count, work));
}

HT_FAULT(fifth_child_does_not_wait, "Only the first four kernels after a node wait for it.") {
  ht_hooks.on_hipGraphAddKernelNode = add_fifth_as_root;
}

static hipError_t add_self_as_empty(hipGraphNode_t *node, hipGraph_t graph,
                                    const hipGraphNode_t *after, size_t after_count,
                                    hipGraph_t child) {
  return child == graph ? ht_fires(hipGraphAddEmptyNode(node, graph, after, after_count))
                        : hipGraphAddChildGraphNode(node, graph, after, after_count, child);
}

HT_FAULT(own_child_is_empty, "A graph that is added to itself gets an empty node.") {
  ht_hooks.on_hipGraphAddChildGraphNode = add_self_as_empty;
}

static hipGraph_t handed_out;

static void destroy_handed_out(void) {
  if (handed_out) (void)hipGraphDestroy(handed_out);
  handed_out = NULL;
}

static hipError_t get_clone_of_child(hipGraphNode_t node, hipGraph_t *child) {
  const hipError_t status = hipGraphChildGraphNodeGetGraph(node, child);
  if (status == hipSuccess && !handed_out &&
      ht_fires_if(hipGraphClone(&handed_out, *child) == hipSuccess))
    *child = handed_out;
  return status;
}

HT_FAULT(child_getter_clones, "hipGraphChildGraphNodeGetGraph gives a clone of the node's graph.") {
  ht_armed_fault.after = destroy_handed_out;
  ht_hooks.on_hipGraphChildGraphNodeGetGraph = get_clone_of_child;
}

static bool has_child(hipGraph_t graph) {
  hipGraphNode_t nodes[MOST];
  size_t count = MOST;
  if (!graph || hipGraphGetNodes(graph, nodes, &count) != hipSuccess) return false;
  for (size_t i = 0; i < count; i++) {
    hipGraphNodeType type;
    if (hipGraphNodeGetType(nodes[i], &type) == hipSuccess && type == hipGraphNodeTypeGraph)
      return true;
  }
  return false;
}

static hipError_t update_without_children(hipGraphExec_t executable, hipGraph_t graph,
                                          hipGraphNode_t *bad_node,
                                          hipGraphExecUpdateResult *result) {
  if (!result || !has_child(graph)) return hipGraphExecUpdate(executable, graph, bad_node, result);
  *result = hipGraphExecUpdateSuccess;
  return ht_fires(hipSuccess);
}

HT_FAULT(update_skips_children, "An update from a graph with a child graph changes nothing.") {
  ht_hooks.on_hipGraphExecUpdate = update_without_children;
}
