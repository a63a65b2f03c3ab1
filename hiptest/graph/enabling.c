// A disabled node is an empty one until it is enabled again, and keeps its parameters
// (hipGraphNodeSetEnabled).
#include "hiptest/graph/kit/step.h"

static void expect_enabled(ht_test *t, hipGraphExec_t executable, hipGraphNode_t node,
                           bool expected) {
  unsigned enabled = !expected;
  HT_OK(hipGraphNodeGetEnabled(executable, node, &enabled));
  HT_EXPECT_EQ(enabled != 0, expected);
}

// Each of four nodes is disabled in turn, in one executable graph of two.

// A disabled node says so, and does nothing until it is enabled again. No other node or executable
// graph is affected.
// Source: HIP's header, on hipGraphNodeSetEnabled.
HT_SCENARIO(graph_disables_each) {
  ht_subject(t, "hipGraphNodeSetEnabled,hipGraphNodeGetEnabled");
  const stepper s = stepper_new(t);
  hipGraph_t graph = new_graph(t);
  const bool is_chain = ht_axis_either(t, "shape", "chain", "diamond");
  hipGraphNode_t n[4];
  for (unsigned i = 0; i < 4; i++)
    n[i] = add_step(t, s, graph, i ? n[is_chain ? i - 1 : i / 3] : NULL, i, i + 1);
  if (!is_chain) HT_OK(hipGraphAddDependencies(graph, &n[2], &n[3], 1));
  hipGraphExec_t executable = instantiate(t, graph), sibling = instantiate(t, graph);
  for (size_t off = 0; off < 4; off++) {
    ht_subcase(t, "node %zu", off);
    unsigned expected[CELLS] = {1, 2, 3, 4};
    expected[off] = 0;
    HT_OK(hipGraphNodeSetEnabled(executable, n[off], 0));
    for (size_t i = 0; i < 4; i++) expect_enabled(t, executable, n[i], i != off);
    expect_enabled(t, sibling, n[off], true);
    launch(t, s.board, executable);
    expect_cells(HT_HERE, s.board, expected);
    HT_OK(hipGraphNodeSetEnabled(executable, n[off], 1U << 8 * off));  // Anything but 0 enables.
  }
  EXPECT_LAUNCH(s.board, executable, 1, 2, 3, 4);
}

// In each chain a late writer leads through a disabled node to a reader, which also has a quick
// root.

// A disabled node acts as an empty one, so the nodes after it still wait for those before it.
// Source: HIP's header, on hipGraphNodeSetEnabled.
HT_SCENARIO(graph_disabled_node_orders) {
  ht_subject(t, "hipGraphNodeSetEnabled");
  enum { CHAINS = 6, SPARE = 2 * CHAINS };
  const stepper s = stepper_new(t);
  board *b = s.board;
  hipGraph_t graph = new_graph(t);
  hipGraphNode_t middles[CHAINS], readers[CHAINS];
  unsigned expected[CELLS] = {0};
  for (size_t i = 0; i < CHAINS; i++) {
    hipGraphNode_t quick = add_relay(t, graph, NULL, cell_at(b, SPARE + i), digit_at(b, 0));
    middles[i] = add_step(t, s, graph, add_held(t, b, graph, i, 1), i, 9);
    readers[i] = add_relay(t, graph, quick, cell_at(b, CHAINS + i), cell_at(b, i));
    HT_OK(hipGraphAddDependencies(graph, &middles[i], &readers[i], 1));
    expected[i] = expected[CHAINS + i] = 1;
  }
  add_join(t, b, graph, readers, CHAINS);
  hipGraphExec_t executable = instantiate(t, graph);
  for (size_t i = 0; i < CHAINS; i++) HT_OK(hipGraphNodeSetEnabled(executable, middles[i], 0));
  launch(t, b, executable);
  expect_cells(HT_HERE, b, expected);
}

// A change to a disabled node does not enable it, and takes effect once it is enabled.
// Source: HIP's header, on hipGraphNodeSetEnabled.
HT_SCENARIO(graph_changes_disabled_node) {
  const stepper s = stepper_new(t);
  hipGraph_t graph = new_graph(t);
  hipGraphNode_t node =
      add_step(t, s, graph, add_append(t, graph, NULL, cell_at(s.board, 1), 5), 0, 1);
  hipGraphExec_t executable = instantiate(t, graph);
  EXPECT_LAUNCH(s.board, executable, 1, 5);

  HT_OK(hipGraphNodeSetEnabled(executable, node, 0));
  const bool updates = ht_axis_either(t, "change", "update", "set");
  set_step(t, s, updates ? NULL : executable, node, 0, 2);
  if (updates) update(t, executable, graph);
  ht_subject(t, "%s,hipGraphNodeSetEnabled", ht_last_scenario_call());
  expect_enabled(t, executable, node, false);
  EXPECT_LAUNCH(s.board, executable, 0, 5);
  HT_OK(hipGraphNodeSetEnabled(executable, node, 1));
  EXPECT_LAUNCH(s.board, executable, 2, 5);
}
