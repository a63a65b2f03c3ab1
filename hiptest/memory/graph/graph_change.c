// A graph and each executable made from it are apart: a change to one reaches no other, and no
// launch that is already queued (CUDA's documentation of the SetParams and update calls).
#include "hiptest/memory/graph/writer.h"

enum { OLD = 3, NEW = 8 };

static void change_executable(ht_test *t, writer *step, hipGraphExec_t executable,
                              hipGraphNode_t node) {
  HT_AXIS_VALUES(t, "change", "set", "disable", "update");
  if (ht_axis_is(t, "change", "set")) {
    HT_OK(writer_put(
        step, NEW,
        (ht_target){.verb = HT_SET_EXECUTABLE, .executable = executable, .node = &node}));
    ht_subject(t, "%s", ht_last_scenario_call());
  } else if (ht_axis_is(t, "change", "disable")) {
    ht_subject(t, "hipGraphNodeSetEnabled");
    HT_OK(hipGraphNodeSetEnabled(executable, node, 0));
  } else {
    hipGraph_t newer = writer_graph(t, step, NEW, &node);
    hipGraphExecUpdateResult result;
    ht_subject(t, "hipGraphExecUpdate");
    HT_OK(hipGraphExecUpdate(executable, newer, &node, &result));
    HT_EXPECT_EQ(result, hipGraphExecUpdateSuccess);
    HT_OK(hipGraphDestroy(newer));
  }
}

// A change to an executable graph reaches its next launch, and neither its graph nor any other
// executable graph.
// Source: CUDA's documentation of the SetParams and update calls.
HT_SCENARIO(graph_change_executable) {
  writer *step = writer_new(t, ht_axis(t, "node"));
  const bool disables = ht_axis_is(t, "change", "disable");
  hipGraphNode_t node;
  hipGraph_t graph = writer_graph(t, step, OLD, &node);
  hipGraphExec_t changed = instantiate(t, graph), sibling = instantiate(t, graph);
  EXPECT_LAUNCH_GIVES(changed, step->cell, OLD);

  change_executable(t, step, changed, node);
  EXPECT_LAUNCH_GIVES(changed, step->cell, disables ? 0 : NEW);
  EXPECT_LAUNCH_GIVES(sibling, step->cell, OLD);
  // Nothing says how a 1D copy reads as 3D parameters.
  if (!step->is_1d) HT_EXPECT_EQ(writer_digit_of(t, step, node), OLD);
  hipGraphExec_t fresh = instantiate(t, graph);
  EXPECT_LAUNCH_GIVES(fresh, step->cell, OLD);
  if (disables) {
    HT_OK(hipGraphNodeSetEnabled(changed, node, 1));
    EXPECT_LAUNCH_GIVES(changed, step->cell, OLD);
  }
  HT_OK(hipGraphExecDestroy(fresh));
  HT_OK(hipGraphExecDestroy(sibling));
  destroy(t, changed, graph);
}

// A change to an executable graph does not reach a launch that is already queued.
// Source: CUDA's documentation of the SetParams and update calls.
HT_SCENARIO(graph_change_spares_queued_launch) {
  writer *step = writer_new(t, ht_axis(t, "node"));
  hipStream_t stream = ht_stream(t, "created");
  hipGraphNode_t node;
  hipGraph_t graph = writer_graph(t, step, OLD, &node);
  hipGraphExec_t executable = instantiate(t, graph);

  ht_gate_hold(t, stream, 10);  // A change may wait for the launch.
  HT_OK(hipGraphLaunch(executable, stream));
  change_executable(t, step, executable, node);
  HT_OK(hipStreamSynchronize(stream));
  EXPECT_NUMBER(step->cell, OLD);
  EXPECT_LAUNCH_GIVES(executable, step->cell, ht_axis_is(t, "change", "disable") ? 0 : NEW);
  destroy(t, executable, graph);
}

// A change to a graph's node reaches executable graphs that are made later, and neither earlier
// ones nor a clone.
// Source: CUDA's documentation of the SetParams and update calls.
HT_SCENARIO(graph_change_source) {
  writer *step = writer_new(t, ht_axis(t, "node"));
  hipGraphNode_t node;
  hipGraph_t graph = writer_graph(t, step, OLD, &node), clone;
  hipGraphExec_t earlier = instantiate(t, graph);
  HT_OK(hipGraphClone(&clone, graph));

  HT_OK(writer_put(step, NEW, (ht_target){.verb = HT_SET_NODE, .node = &node}));
  const char *setter = ht_last_scenario_call();
  ht_subject(t, "%s,hipGraph*NodeGetParams", setter);
  HT_EXPECT_EQ(writer_digit_of(t, step, node), NEW);
  ht_subject(t, "%s", setter);
  hipGraphExec_t later = instantiate(t, graph), cloned = instantiate(t, clone);
  EXPECT_LAUNCH_GIVES(earlier, step->cell, OLD);
  EXPECT_LAUNCH_GIVES(later, step->cell, NEW);
  ht_subject(t, "hipGraphClone,%s", setter);
  EXPECT_LAUNCH_GIVES(cloned, step->cell, OLD);
  HT_OK(hipGraphExecDestroy(earlier));
  destroy(t, later, graph);
  destroy(t, cloned, clone);
}

// An update from a graph of another form is refused with its reason, and changes nothing.
// Source: CUDA's documentation of the SetParams and update calls.
HT_SCENARIO(graph_update_refused) {
  ht_subject(t, "hipGraphExecUpdate");
  writer *step = writer_new(t, ht_axis(t, "node"));
  const bool adds_node = ht_axis_either(t, "difference", "extra_node", "node_type");
  hipGraphNode_t node, bad_node;
  hipGraph_t graph = writer_graph(t, step, OLD, &node);
  hipGraphExec_t executable = instantiate(t, graph);
  writer *other_kind = writer_new(t, ht_axis_is(t, "node", "host") ? "kernel" : "host");
  hipGraph_t other = writer_graph(t, adds_node ? step : other_kind, NEW, &node);
  if (adds_node) HT_OK(hipGraphAddEmptyNode(&bad_node, other, &node, 1));

  hipGraphExecUpdateResult result;
  HT_STATUS(hipGraphExecUpdate(executable, other, &bad_node, &result),
            hipErrorGraphExecUpdateFailure);
  HT_EXPECT_EQ(result, adds_node ? hipGraphExecUpdateErrorTopologyChanged
                                 : hipGraphExecUpdateErrorNodeTypeChanged);
  EXPECT_LAUNCH_GIVES(executable, step->cell, OLD);
  HT_OK(hipGraphDestroy(other));
  destroy(t, executable, graph);
}

// Graphs that share a kernel or a function each keep the arguments that they were captured with.
// Source: CUDA's programming guide, on stream capture, which HIP follows.
HT_SCENARIO(graph_own_arguments) {
  ht_subject(t, "hipLaunchKernel,hipLaunchHostFunc,hipGraphInstantiate");
  enum { GRAPHS = 5 };
  writer *step = writer_new(t, ht_axis(t, "node"));
  hipGraph_t graphs[GRAPHS];
  hipGraphExec_t executables[GRAPHS];
  for (unsigned i = 0; i < GRAPHS; i++)
    graphs[i] = writer_capture(t, step, i + 1, ht_stream(t, "created"));
  for (unsigned i = 0; i < GRAPHS; i++) executables[i] = instantiate(t, graphs[i]);
  for (unsigned i = 0; i < GRAPHS; i++) {
    EXPECT_LAUNCH_GIVES(executables[i], step->cell, i + 1);
    destroy(t, executables[i], graphs[i]);
  }
}

// A node that cannot be made is refused, and leaves the graph as it was.
// Source: HIP's header, on hipGraphAddMemsetNode.
HT_SCENARIO(graph_node_invalid) {
  ht_subject(t, "hipGraphAddMemsetNode");
  writer *step = writer_new(t, "fill");
  hipGraphNode_t node, added;
  hipGraph_t graph = writer_graph(t, step, OLD, &node);
  hipMemsetParams fill = {.dst = step->cell->ptr, .elementSize = 1, .width = 1, .height = 1};
  if (ht_axis_is(t, "mistake", "element_size")) fill.elementSize = 3;
  if (ht_axis_is(t, "mistake", "null_destination")) fill.dst = NULL;
  if (ht_axis_is(t, "mistake", "no_rows")) fill.height = 0;
  const hipGraphNode_t twice[] = {node, node};
  HT_STATUS(hipGraphAddMemsetNode(ht_axis_is(t, "mistake", "no_result") ? NULL : &added,
                                  ht_axis_is(t, "mistake", "no_graph") ? NULL : graph,
                                  ht_axis_is(t, "mistake", "no_dependencies") ? NULL : twice,
                                  ht_axis_is(t, "mistake", "repeated_dependency") ? 2 : 1, &fill),
            hipErrorInvalidValue);
  size_t nodes;
  HT_OK(hipGraphGetNodes(graph, NULL, &nodes));
  HT_EXPECT_EQ(nodes, 1);
  hipGraphExec_t executable = instantiate(t, graph);
  EXPECT_LAUNCH_GIVES(executable, step->cell, OLD);
  destroy(t, executable, graph);
}
