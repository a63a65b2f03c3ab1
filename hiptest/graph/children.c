// Child graphs (hip_runtime_api.h).
#include "hiptest/graph/kit/board.h"

// A child node holds a clone of its graph, as that was when the node was added.
// Source: HIP's header, on hipGraphAddChildGraphNode.
HT_SCENARIO(child_is_a_copy) {
  ht_subject(t, "hipGraphAddChildGraphNode");
  board *b = board_new(t);
  hipGraph_t graph = new_graph(t);
  hipGraphNode_t first = add_append(t, graph, NULL, cell_at(b, 0), 1);
  if (ht_axis_either(t, "child", "itself", "other")) {
    add_append(t, graph, add_child(t, graph, first, graph), cell_at(b, 0), 3);
    EXPECT_RUN(b, graph, 113);
    return;
  }
  hipGraph_t child = loose_graph(t);
  hipGraphNode_t inner = add_append(t, child, NULL, cell_at(b, 0), 2);
  add_append(t, graph, add_child(t, graph, first, child), cell_at(b, 0), 3);
  add_append(t, child, inner, cell_at(b, 0), 9);
  EXPECT_RUN(b, graph, 123);
  HT_OK(hipGraphDestroy(child));
  HT_BLAMING("hipGraphAddChildGraphNode", EXPECT_RUN(b, graph, 123));
}

// A child node's getter gives the node's own graph, so a change to that graph is a change to the
// node.
// Source: HIP's header, on hipGraphChildGraphNodeGetGraph.
HT_SCENARIO(child_is_edited_in_place) {
  ht_subject(t, "hipGraphChildGraphNodeGetGraph");
  board *b = board_new(t);
  hipGraph_t graph = new_graph(t), child = new_graph(t), embedded = NULL;
  add_append(t, child, NULL, cell_at(b, 0), 1);
  hipGraphNode_t node = add_child(t, graph, NULL, child), inner = NULL;
  add_append(t, graph, node, cell_at(b, 0), 3);
  hipGraphExec_t earlier = instantiate(t, graph);

  HT_OK(hipGraphChildGraphNodeGetGraph(node, &embedded));
  HT_EXPECT(embedded && embedded != child, "the node has no graph of its own");
  HT_OK(hipGraphGetNodes(embedded, &inner, &(size_t){1}));
  add_append(t, embedded, inner, cell_at(b, 0), 2);
  EXPECT_RUN(b, graph, 123);
  ht_subject(t, "hipGraphAddChildGraphNode,hipGraphChildGraphNodeGetGraph");
  EXPECT_RUN(b, child, 1);
  ht_subject(t, "hipGraphInstantiate,hipGraphChildGraphNodeGetGraph");
  EXPECT_LAUNCH(b, earlier, 13);
}

// Each level appends its number before and after the level within it. `node` gets the outermost
// child.
static hipGraph_t nest(ht_test *t, board *b, unsigned levels, unsigned innermost,
                       hipGraphNode_t *node) {
  hipGraph_t graph = new_graph(t);
  add_append(t, graph, NULL, cell_at(b, 0), innermost);
  for (unsigned level = 1; level <= levels; level++) {
    hipGraph_t outer = new_graph(t);
    *node = add_child(t, outer, add_append(t, outer, NULL, cell_at(b, 0), level), graph);
    add_append(t, outer, *node, cell_at(b, 0), level);
    graph = outer;
  }
  return graph;
}

// Child graphs run in their turn at any depth, and a change reaches the innermost.
// Source: HIP's header, on hipGraphAddChildGraphNode and hipGraphExecChildGraphNodeSetParams.
HT_SCENARIO(children_nest) {
  HT_AXIS_VALUES(t, "change", "none", "set", "update");
  ht_subject(t, "%s",
             ht_axis_is(t, "change", "set")      ? "hipGraphExecChildGraphNodeSetParams"
             : ht_axis_is(t, "change", "update") ? "hipGraphExecUpdate"
                                                 : "hipGraphAddChildGraphNode");
  board *b = board_new(t);
  hipGraphNode_t node, unused;
  hipGraphExec_t executable = instantiate(t, nest(t, b, 3, 7, &node));
  if (ht_axis_is(t, "change", "set"))
    HT_OK(hipGraphExecChildGraphNodeSetParams(executable, node, nest(t, b, 2, 8, &unused)));
  if (ht_axis_is(t, "change", "update")) update(t, executable, nest(t, b, 3, 8, &unused));
  EXPECT_LAUNCH(b, executable, ht_axis_is(t, "change", "none") ? 3217123 : 3218123);
}
