// Making, uploading and updating executable graphs.
#include "hiptest/graph/kit/step.h"

static const struct flags {
  const char *name;
  unsigned long long bits;
} FLAGS[] = {
    {"none", 0},
    {"auto_free", hipGraphInstantiateFlagAutoFreeOnLaunch},
    {"upload", hipGraphInstantiateFlagUpload},
    {"device_launch", hipGraphInstantiateFlagDeviceLaunch},
    {"node_priority", hipGraphInstantiateFlagUseNodePriority},
    {"two", hipGraphInstantiateFlagAutoFreeOnLaunch | hipGraphInstantiateFlagUseNodePriority},
};

static hipGraphExec_t with_flags(ht_test *t, board *b, bool takes_params) {
  const unsigned long long flags = HT_AXIS_ROW(t, "flags", FLAGS)->bits;
  hipGraph_t graph = new_graph(t);
  add_chain(t, b, graph, (hipGraphNode_t[3]){0}, 3);
  hipGraphExec_t executable = NULL;
  if (!takes_params) {
    HT_OK(hipGraphInstantiateWithFlags(&executable, graph, flags));
    return ht_own_executable(t, executable);
  }
  hipGraphInstantiateParams wanted = {
      .flags = flags, .uploadStream = b->stream, .result_out = hipGraphInstantiateError};
  HT_OK(hipGraphInstantiateWithParams(&executable, graph, &wanted));
  HT_EXPECT_EQ(wanted.result_out, hipGraphInstantiateSuccess);
  HT_EXPECT_EQ(wanted.errNode_out, NULL);
  return ht_own_executable(t, executable);
}

// No flag of instantiation runs the graph, or changes what a launch from the host does.
// Source: HIP's header, on hipGraphInstantiateWithFlags, and parity with CUDA for two flags at once
// and for the flag of device launches.
HT_SCENARIO(graph_instantiates) {
  ht_subject(t, "hipGraphInstantiateWith*");
  board *b = board_new(t);
  hipGraphExec_t executable = with_flags(t, b, ht_axis_either(t, "with", "params", "flags"));
  HT_OK(hipStreamSynchronize(b->stream));
  EXPECT_CELLS(b, 0);
  EXPECT_LAUNCH(b, executable, 123);
  EXPECT_LAUNCH(b, executable, 123);
}

// CUDA leaves out the flag that uploads, since the executable graph is no different for it.

// An executable graph reports the flags that it was made with, except for the one that uploads.
// Source: HIP's header, on hipGraphExecGetFlags, and parity with CUDA for the upload flag.
HT_SCENARIO(graph_reports_flags) {
  ht_subject(t, "hipGraphExecGetFlags,hipGraphInstantiateWithParams");
  hipGraphExec_t executable = with_flags(t, board_new(t), true);
  unsigned long long flags = ~0ULL;
  HT_OK(hipGraphExecGetFlags(executable, &flags));
  HT_EXPECT_EQ(flags, HT_AXIS_ROW(t, "flags", FLAGS)->bits &
                          ~(unsigned long long)hipGraphInstantiateFlagUpload);
}

// Uploading an executable graph runs nothing, and a launch may follow it in any stream.
// Source: HIP's header, on hipGraphUpload.
HT_SCENARIO(graph_uploads) {
  ht_subject(t, "hipGraphUpload");
  board *b = board_new(t);
  hipStream_t stream =
      ht_axis_either(t, "stream", "same", "other") ? b->stream : ht_stream(t, "non_blocking");
  hipGraph_t graph = new_graph(t);
  add_chain(t, b, graph, (hipGraphNode_t[2]){0}, 2);
  hipGraphExec_t executable = instantiate(t, graph);
  HT_OK(hipGraphUpload(executable, stream));
  HT_OK(hipStreamSynchronize(stream));
  EXPECT_CELLS(b, 0);
  HT_OK(hipGraphUpload(executable, stream));
  EXPECT_LAUNCH(b, executable, 12);
}

static hipGraph_t two_steps(ht_test *t, stepper s, size_t cell, unsigned digit) {
  hipGraph_t graph = new_graph(t);
  add_step(t, s, graph, add_step(t, s, graph, NULL, cell, digit), cell + 1, digit + 1);
  return graph;
}

// An update gives each node of an executable graph the parameters of its partner in the new graph,
// and may be repeated.
// Source: HIP's header, on hipGraphExecUpdate.
HT_SCENARIO(graph_updates) {
  ht_subject(t, "hipGraphExecUpdate");
  const stepper s = stepper_new(t);
  hipGraph_t first = two_steps(t, s, 0, 1);
  hipGraphExec_t executable = instantiate(t, first);
  EXPECT_LAUNCH(s.board, executable, 1, 2);
  update(t, executable, two_steps(t, s, 2, 7));
  EXPECT_LAUNCH(s.board, executable, 0, 0, 7, 8);
  update(t, executable, first);
  EXPECT_LAUNCH(s.board, executable, 1, 2);
}

// An update from a graph with other nodes or edges is refused as a change of topology, and blames
// the right node.
// Source: HIP's header, on hipGraphExecUpdate, and CUDA's documentation for the node that is
// blamed.
HT_SCENARIO(graph_update_checks_topology) {
  ht_subject(t, "hipGraphExecUpdate");
  HT_AXIS_VALUES(t, "difference", "missing_node", "extra_edge", "missing_edge", "moved_edge");
  const bool lacks_node = ht_axis_is(t, "difference", "missing_node"),
             moves = ht_axis_is(t, "difference", "moved_edge");
  board *b = board_new(t);
  hipGraph_t graph = new_graph(t), other = new_graph(t);
  hipGraphNode_t n[3] = {0};
  add_chain(t, b, graph, n, 3);
  hipGraphExec_t executable = instantiate(t, graph);
  add_chain(t, b, other, n, lacks_node ? 2 : 3);
  if (moves || ht_axis_is(t, "difference", "missing_edge"))
    HT_OK(hipGraphRemoveDependencies(other, &n[1], &n[2], 1));
  if (moves || ht_axis_is(t, "difference", "extra_edge"))
    HT_OK(hipGraphAddDependencies(other, &n[0], &n[2], 1));

  hipGraphNode_t blamed = NULL;
  hipGraphExecUpdateResult result = hipGraphExecUpdateSuccess;
  HT_STATUS(hipGraphExecUpdate(executable, other, &blamed, &result),
            hipErrorGraphExecUpdateFailure);
  HT_EXPECT_EQ(result, hipGraphExecUpdateErrorTopologyChanged);
  HT_EXPECT(lacks_node ? !blamed : blamed == n[0] || blamed == n[1] || blamed == n[2],
            "the update blames the wrong node");
  (void)hipGetLastError();
  // Nothing says that a refused update keeps the old parameters, so the old graph is put back.
  update(t, executable, graph);
  EXPECT_LAUNCH(b, executable, 123);
}
