// Removing parts of a graph, and cloning one (hip_runtime_api.h).
#include "hiptest/graph/kit/step.h"

// Removing dependencies takes away exactly the named edges. An earlier executable graph keeps them.
// Source: HIP's header, on hipGraphRemoveDependencies.
HT_SCENARIO(graph_removes_edges) {
  ht_subject(t, "hipGraphRemoveDependencies");
  board *b = board_new(t);
  hipGraph_t graph = new_graph(t);
  hipGraphNode_t n[4];
  add_chain(t, b, graph, n, 4);
  hipGraphExec_t earlier = instantiate(t, graph);

  HT_OK(hipGraphAddDependencies(graph, NULL, NULL, 0));
  HT_OK(hipGraphRemoveDependencies(graph, NULL, NULL, 0));
  HT_OK(hipGraphRemoveDependencies(graph, (hipGraphNode_t[]){n[0], n[2]},
                                   (hipGraphNode_t[]){n[1], n[3]}, 2));
  EXPECT_LISTED(hipGraphGetRootNodes, graph, n[0], n[1], n[3]);
  EXPECT_LISTED(hipGraphNodeGetDependentNodes, n[0], NULL);
  EXPECT_LISTED(hipGraphNodeGetDependentNodes, n[1], n[2]);
  EXPECT_LISTED(hipGraphNodeGetDependencies, n[3], NULL);

  HT_OK(hipGraphAddDependencies(graph, (hipGraphNode_t[]){n[3], n[2]},
                                (hipGraphNode_t[]){n[1], n[0]}, 2));
  ht_subject(t, "hipGraphRemoveDependencies,hipGraphAddDependencies");
  EXPECT_RUN(b, graph, 4231);
  ht_subject(t, "hipGraphRemoveDependencies,hipGraphInstantiate");
  EXPECT_LAUNCH(b, earlier, 1234);
}

// A destroyed node takes its work and its edges along, and nothing joins its two sides. An earlier
// executable graph keeps it.
// Source: HIP's header, on hipGraphDestroyNode.
HT_SCENARIO(graph_destroys_node) {
  ht_subject(t, "hipGraphDestroyNode");
  const stepper s = stepper_new(t);
  board *b = s.board;
  hipGraph_t graph = new_graph(t);
  hipGraphNode_t first = add_append(t, graph, NULL, cell_at(b, 0), 1);
  hipGraphNode_t doomed = add_step(t, s, graph, first, 1, 7);
  hipGraphNode_t second = add_append(t, graph, doomed, cell_at(b, 0), 2);
  hipGraphNode_t third = add_step(t, s, graph, second, 2, 3);
  hipGraphExec_t earlier = instantiate(t, graph);

  HT_OK(hipGraphDestroyNode(doomed));
  EXPECT_LISTED(hipGraphGetNodes, graph, first, second, third);
  EXPECT_LISTED(hipGraphGetRootNodes, graph, first, second);
  EXPECT_LISTED(hipGraphNodeGetDependentNodes, first, NULL);
  EXPECT_LISTED(hipGraphNodeGetDependencies, third, second);
  HT_OK(hipGraphAddDependencies(graph, &third, &first, 1));
  EXPECT_RUN(b, graph, 21, 0, 3);

  ht_subcase(t, "an earlier executable graph");
  set_step(t, s, earlier, third, 2, 4);
  ht_subject(t, "hipGraphDestroyNode,%s", ht_last_scenario_call());
  EXPECT_LAUNCH(b, earlier, 12, 7, 4);
}

static hipGraphNode_t find_in_clone(ht_test *t, hipGraphNode_t original, hipGraph_t clone) {
  hipGraphNode_t found = NULL;
  HT_OK(hipGraphNodeFindInClone(&found, original, clone));
  HT_EXPECT(found && found != original, "the clone has no node of its own");
  return found;
}

// A graph's clone has nodes of its own with the same edges, and outlives its original.
// Source: HIP's header, on hipGraphClone.
HT_SCENARIO(graph_clones) {
  ht_subject(t, "hipGraphNodeFindInClone,hipGraphClone");
  const stepper s = stepper_new(t);
  board *b = s.board;
  hipGraph_t graph = loose_graph(t), clone = NULL;
  hipGraphNode_t original[3], copy[3];
  for (unsigned i = 0; i < 3; i++)
    original[i] = add_step(t, s, graph, i ? original[0] : NULL, i, i + 1);
  HT_OK(hipGraphClone(&clone, graph));
  ht_own_graph(t, clone);
  for (size_t i = 0; i < 3; i++) copy[i] = find_in_clone(t, original[i], clone);
  ht_subject(t, "hipGraphClone,hipGraphNodeFindInClone");
  EXPECT_LISTED(hipGraphGetNodes, clone, copy[0], copy[1], copy[2]);
  EXPECT_LISTED(hipGraphNodeGetDependentNodes, copy[0], copy[1], copy[2]);

  HT_OK(hipGraphDestroyNode(copy[1]));
  EXPECT_RUN(b, graph, 1, 2, 3);
  HT_OK(hipGraphDestroy(graph));
  HT_BLAMING("hipGraphClone,hipGraphDestroyNode", EXPECT_RUN(b, clone, 1, 0, 3));
}

// A graph has no cycles. Either the edge that closes one is refused, or instantiating is.
// Source: the definition of a graph as acyclic.
HT_SCENARIO(graph_refuses_cycle) {
  ht_subject(t, "hipGraphAddDependencies,hipGraphInstantiate");
  board *b = board_new(t);
  hipGraph_t graph = new_graph(t);
  hipGraphNode_t n[4];
  add_chain(t, b, graph, n, 4);
  hipGraphNode_t *start = &n[ht_axis_either(t, "root", "inside", "outside") ? 0 : 1];
  if (HT_STATUS(hipGraphAddDependencies(graph, &n[3], start, 1), hipSuccess,
                hipErrorInvalidValue) == hipSuccess) {
    hipGraphExec_t executable = NULL;
    HT_REFUSED(hipGraphInstantiate(&executable, graph, NULL, NULL, 0));
    HT_OK(hipGraphRemoveDependencies(graph, &n[3], start, 1));
  }
  (void)hipGetLastError();
  ht_subject(t, "hipGraphRemoveDependencies,hipGraphAddDependencies");
  EXPECT_RUN(b, graph, 1234);
}
