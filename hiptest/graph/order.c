// The order of a graph's nodes, and of its launches.
#include "hiptest/graph/kit/step.h"

// More than the streams over which any runtime spreads a graph.
enum { WIDTH = 16 };

static hipGraphNode_t add_reader(ht_test *t, hipGraph_t graph, hipGraphNode_t after, unsigned *to,
                                 const unsigned *from) {
  if (ht_axis_either(t, "reader", "kernel", "copy")) return add_relay(t, graph, after, to, from);
  hipGraphNode_t node = NULL;
  HT_OK(hipGraphAddMemcpyNode1D(&node, graph, &after, 1, to, from, sizeof *to,
                                hipMemcpyDeviceToDevice));
  return node;
}

// Each of a node's many children waits for it.
// Source: HIP's graph documentation.
HT_SCENARIO(graph_fans_out) {
  ht_subject(t, "hipGraphLaunch,hipGraphInstantiate");
  board *b = board_new(t);
  hipGraph_t graph = new_graph(t);
  hipGraphNode_t parent = add_held(t, b, graph, 0, 7), children[WIDTH];
  unsigned expected[CELLS] = {7};
  for (size_t i = 1; i <= WIDTH; i++) {
    children[i - 1] = add_reader(t, graph, parent, cell_at(b, i), cell_at(b, 0));
    expected[i] = 7;
  }
  add_join(t, b, graph, children, WIDTH);
  hipGraphExec_t executable = instantiate(t, graph);
  for (int round = 1; round <= 2; round++) {
    ht_subcase(t, "launch %d", round);
    launch(t, b, executable);
    expect_cells(HT_HERE, b, expected);
  }
  ht_subject(t, "%s,hipGraphNodeGetDependencies",
             ht_axis_is(t, "reader", "copy") ? "hipGraphAddMemcpyNode1D" : "hipGraphAddKernelNode");
  // Branches that share a hardware queue would hide a lost edge from the launches.
  for (size_t i = 0; i < WIDTH; i++)
    EXPECT_LISTED(hipGraphNodeGetDependencies, children[i], parent);
}

// A node waits for each of its parents.
// Source: HIP's graph documentation.
HT_SCENARIO(graph_fans_in) {
  ht_subject(t, "hipGraphAddDependencies,hipGraphLaunch");
  board *b = board_new(t);
  for (size_t late = 0; late < WIDTH; late += 5) {
    ht_subcase(t, "parent %zu is late", late);
    hipGraph_t graph = new_graph(t);
    hipGraphNode_t parents[WIDTH], child[WIDTH];
    unsigned expected[CELLS] = {[WIDTH] = 7};
    for (size_t i = 0; i < WIDTH; i++) {
      expected[i] = i == late ? 7 : 1;
      parents[i] =
          i == late ? add_held(t, b, graph, i, 7) : add_append(t, graph, NULL, cell_at(b, i), 1);
    }
    child[0] = add_reader(t, graph, parents[0], cell_at(b, WIDTH), cell_at(b, late));
    for (size_t i = 1; i < WIDTH; i++) child[i] = child[0];
    HT_OK(hipGraphAddDependencies(graph, parents + 1, child, WIDTH - 1));
    run(t, b, graph);
    expect_cells(HT_HERE, b, expected);
  }
}

// Later work in the stream waits for every leaf of a launched graph, whichever of them is late.
// Source: HIP's stream semantics.
HT_SCENARIO(graph_ends_with_every_leaf) {
  ht_subject(t, "hipGraphLaunch");
  board *b = board_new(t);
  for (size_t late = 0; late < WIDTH / 2; late++) {
    ht_subcase(t, "leaf %zu is late", late);
    hipGraph_t graph = new_graph(t);
    unsigned expected[CELLS] = {0};
    for (size_t i = 0; i < WIDTH / 2; i++) {
      expected[i] = i == late ? 71 : 1;
      (void)(i == late ? add_held(t, b, graph, i, 7)
                       : add_append(t, graph, NULL, cell_at(b, i), 1));
    }
    launch_and_append(t, b, instantiate(t, graph), cell_at(b, late));
    HT_OK(hipDeviceSynchronize());
    expect_cells(HT_HERE, b, expected);
  }
}

// A graph's launch waits for the earlier launches of the same executable graph, in whatever stream.
// Source: parity with CUDA's cudaGraphLaunch.
HT_SCENARIO(graph_launches_take_turns) {
  ht_subject(t, "hipGraphLaunch");
  board *b = board_new(t);
  hipStream_t first = ht_stream(t, "background");
  hipGraph_t graph = new_graph(t);
  add_chain(t, b, graph, (hipGraphNode_t[2]){0}, 2);
  hipGraphExec_t executable = instantiate(t, graph);
  EXPECT_LAUNCH(b, executable, 12);

  ht_gate *gate = ht_gate_close(t, first);
  HT_OK(hipGraphLaunch(executable, first));
  HT_OK(hipGraphLaunch(executable, b->stream));
  HT_EXPECT_UNTOUCHED(b->cells);
  ht_gate_open(gate);
  HT_OK(hipDeviceSynchronize());
  EXPECT_CELLS(b, 1212);
}
