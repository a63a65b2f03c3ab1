// The forms of nodes that hiptest/memory/graph leaves out (hip_runtime_api.h).
#include "hiptest/graph/kit/kernels.h"
#include "hiptest/graph/kit/step.h"

// A node does nothing until its graph is launched, and then takes its turn at every launch.
// Source: HIP's header, on hipGraphAddNode and the other functions that add nodes.
HT_SCENARIO(node_takes_its_turn) {
  const stepper s = stepper_new(t);
  board *b = s.board;
  hipGraph_t graph = new_graph(t);
  hipGraphNode_t before = add_held(t, b, graph, 0, 1), node = add_step(t, s, graph, before, 0, 2);
  const char *adder = ht_last_scenario_call();
  add_relay(t, graph, node, cell_at(b, 1), cell_at(b, 0));
  ht_subject(t, "%s,%s", step_getter(s), adder);
  expect_step(t, s, node, 0, 2);
  ht_subject(t, "%s", adder);
  EXPECT_LISTED(hipGraphNodeGetDependencies, node, before);
  hipGraphExec_t executable = instantiate(t, graph);
  HT_EXPECT_UNTOUCHED(b->cells);
  EXPECT_LAUNCH(b, executable, 2, 2);
  EXPECT_LAUNCH(b, executable, 2, 2);
}

// Every way to add a node keeps each of many dependencies.
// Source: HIP's header, on the functions that add nodes.
HT_SCENARIO(node_keeps_every_dependency) {
  enum { PARENTS = 17 };
  const stepper s = stepper_new(t);
  hipGraph_t graph = new_graph(t);
  hipGraphNode_t parents[PARENTS], joins[4] = {NULL};
  for (size_t i = 0; i < PARENTS; i++) parents[i] = add_empty(t, graph, NULL);
  joins[0] = add_step_after_all(t, s, graph, parents, PARENTS, 0, 1);
  const char *const adders[] = {ht_last_scenario_call(), "hipGraphAddEmptyNode",
                                "hipGraphAddEventRecordNode", "hipGraphAddEventWaitNode"};
  size_t count = 1;
  if (ht_axis_is(t, "node", "kernel")) {  // These three do no work, so they are no steps.
    HT_OK(hipGraphAddEmptyNode(&joins[count++], graph, parents, PARENTS));
    HT_OK(hipGraphAddEventRecordNode(&joins[count++], graph, parents, PARENTS, ht_event(t)));
    HT_OK(hipGraphAddEventWaitNode(&joins[count++], graph, parents, PARENTS, ht_event(t)));
  }
  for (size_t i = 0; i < count; i++) {
    ht_subcase(t, "node %zu", i);
    ht_subject(t, "%s,hipGraphNodeGetDependencies", adders[i]);
    hipGraphNode_t listed[PARENTS + 1] = {NULL};
    size_t listed_count = HT_COUNT(listed);
    HT_OK(hipGraphNodeGetDependencies(joins[i], listed, &listed_count));
    expect_same_nodes(HT_HERE, "hipGraphNodeGetDependencies", listed, listed_count, parents,
                      PARENTS);
  }
}

// A change to a node reaches the graph or the executable graph that it is made in, and no other.
// Source: HIP's header, on the SetParams functions of nodes.
HT_SCENARIO(node_changes) {
  const stepper s = stepper_new(t);
  const bool in_graph = ht_axis_either(t, "in", "graph", "executable");
  hipGraph_t graph = new_graph(t);
  hipGraphNode_t node = add_step(t, s, graph, NULL, 0, 3);
  ht_subject(t, "%s", ht_last_scenario_call());
  hipGraphExec_t executable = instantiate(t, graph), sibling = instantiate(t, graph);
  EXPECT_LAUNCH(s.board, executable, 3);

  set_step(t, s, in_graph ? NULL : executable, node, 1, 8);
  ht_subject(t, "%s,%s", ht_last_scenario_call(), step_getter(s));
  expect_step(t, s, node, in_graph ? 1 : 0, in_graph ? 8 : 3);
  hipGraphExec_t later = instantiate(t, graph);
  EXPECT_LAUNCH(s.board, in_graph ? later : executable, 0, 8);
  EXPECT_LAUNCH(s.board, in_graph ? executable : later, 3);
  EXPECT_LAUNCH(s.board, sibling, 3);
}

// hipGraphAddNode makes an empty node too, which only passes the order on.
// Source: parity with CUDA's cudaGraphAddNode.
HT_SCENARIO(any_node_may_be_empty) {
  ht_subject(t, "hipGraphAddNode");
  board *b = board_new(t);
  hipGraph_t graph = new_graph(t);
  hipGraphNode_t before = add_held(t, b, graph, 0, 1), node = NULL;
  hipGraphNodeParams empty = any_node(hipGraphNodeTypeEmpty);
  HT_OK(hipGraphAddNode(&node, graph, &before, 1, &empty));
  add_relay(t, graph, node, cell_at(b, 1), cell_at(b, 0));
  EXPECT_LISTED(hipGraphNodeGetDependentNodes, before, node);
  EXPECT_RUN(b, graph, 1, 1);
}

// A kernel node may get another function, with other arguments and another shape.
// Source: HIP's header, on hipGraphKernelNodeSetParams and hipGraphExecKernelNodeSetParams.
HT_SCENARIO(kernel_node_changes_function) {
  ht_subject(t, "hipGraphAddKernelNode");
  HT_AXIS_VALUES(t, "change", "graph", "executable", "update");
  board *b = board_new(t);
  hipGraph_t graph = new_graph(t);
  hipGraphNode_t node = add_append(t, graph, NULL, cell_at(b, 0), 9);
  hipGraphExec_t executable = instantiate(t, graph);
  EXPECT_LAUNCH(b, executable, 9);

  const hipKernelNodeParams work = {.func = (void *)shape_kernel(),
                                    .gridDim = {3, 2, 6},
                                    .blockDim = {5, 4, 2},
                                    .kernelParams = (void *[]){&b->cells->ptr}};
  HT_OK(ht_axis_is(t, "change", "executable")
            ? hipGraphExecKernelNodeSetParams(executable, node, &work)
            : hipGraphKernelNodeSetParams(node, &work));
  if (ht_axis_is(t, "change", "update")) update(t, executable, graph);
  ht_subject(t, "%s", ht_last_scenario_call());
  if (ht_axis_is(t, "change", "graph")) executable = instantiate(t, graph);
  EXPECT_LAUNCH(b, executable, 3, 2, 6, 5, 4, 2);
}

// A batch node has its own copy of its steps, so the caller's array is free once the node is added.
// Source: parity with CUDA's cuGraphAddBatchMemOpNode.
HT_SCENARIO(batch_node_copies_its_steps) {
  ht_subject(t, "hipGraphAddBatchMemOpNode");
  board *b = board_new(t);
  hipGraph_t graph = new_graph(t);
  hipGraphNode_t node = NULL;
  const hipBatchMemOpNodeParams batch = batch_of_one_write(t, cell_at(b, 0), 4);
  HT_OK(hipGraphAddBatchMemOpNode(&node, graph, NULL, 0, &batch));
  batch.paramArray->writeValue.value = 9;
  EXPECT_RUN(b, graph, 4);
}
