// A node runs after all that it depends on, at every launch (HIP's graph documentation).
#include <string.h>

#include "hiptest/memory/graph/writer.h"
#include "hiptest/support/kernels.h"

// Captured steps run only at a launch, and then in the order of their capture.
// Source: HIP's graph documentation.
HT_SCENARIO(graph_capture_defers) {
  hipStream_t stream = ht_stream(t, ht_axis(t, "stream"));
  ht_buffer *cell = new_cell(t, ht_memory_named(t, ht_axis(t, "memory")));
  digit_job *jobs = ht_alloc(t, 3, sizeof *jobs);
  hipGraph_t graph;
  HT_OK(hipStreamBeginCapture(stream, hipStreamCaptureModeGlobal));
  for (unsigned i = 0; i < 3; i++) {
    jobs[i] = (digit_job){cell->host, 2 * i + 2};
    HT_OK(ht_launch_append_digit(cell->ptr, 2 * i + 1, stream));
    HT_OK(hipLaunchHostFunc(stream, append_digit, &jobs[i]));
  }
  HT_OK(hipStreamEndCapture(stream, &graph));
  ht_subject(t, "hipLaunchHostFunc,hipLaunchKernel,hipStreamEndCapture");
  size_t nodes, edges;
  HT_OK(hipGraphGetNodes(graph, NULL, &nodes));
  HT_OK(hipGraphGetEdges(graph, NULL, NULL, &edges));
  HT_EXPECT_EQ(nodes, 6);
  HT_EXPECT_EQ(edges, 5);
  hipGraphExec_t executable = instantiate(t, graph);
  HT_OK(hipDeviceSynchronize());
  EXPECT_NUMBER(cell, 0);
  ht_subject(t, "hipGraphLaunch,hipLaunchHostFunc");
  EXPECT_LAUNCH_GIVES(executable, cell, 123456);
  EXPECT_LAUNCH_GIVES(executable, cell, 123456);
  destroy(t, executable, graph);
}

// A graph's edges decide the order in which its nodes run, whatever the order in which they were
// added.
// Source: HIP's graph documentation.
HT_SCENARIO(graph_edges_decide) {
  ht_subject(t, "hipGraphAddDependencies,hipGraphLaunch,hipGraphInstantiate");
  enum { NODES = 6 };
  writer *step = writer_new(t, ht_axis(t, "node"));
  hipGraphNode_t nodes[NODES];
  hipGraph_t graph = writer_graph(t, step, 1, &nodes[0]);
  for (unsigned i = 1; i < NODES; i++) {
    HT_OK(writer_put(step, i + 1,
                     (ht_target){.verb = HT_ADD_NODE, .graph = graph, .node = &nodes[i]}));
  }
  HT_OK(hipGraphAddDependencies(graph, nodes + 1, nodes, NODES - 1));
  HT_STATUS(hipGraphAddDependencies(graph, nodes + 1, nodes, 1), hipErrorInvalidValue);
  hipGraphExec_t executable = instantiate(t, graph);
  const bool appends = step->type == hipGraphNodeTypeKernel || step->type == hipGraphNodeTypeHost;
  EXPECT_LAUNCH_GIVES(executable, step->cell, appends ? 654321 : 1);
  destroy(t, executable, graph);
}

// A node keeps every dependency that it is made with.
// Source: HIP's graph documentation.
HT_SCENARIO(graph_node_joins) {
  enum { PARENTS = 3 };
  writer *step = writer_new(t, ht_axis(t, "node"));
  hipGraph_t graph;
  hipGraphNode_t parents[PARENTS], node, from[PARENTS], to[PARENTS];
  HT_OK(hipGraphCreate(&graph, 0));
  for (size_t i = 0; i < PARENTS; i++) HT_OK(hipGraphAddEmptyNode(&parents[i], graph, NULL, 0));
  HT_OK(writer_put(step, 1,
                   (ht_target){.verb = HT_ADD_NODE,
                               .graph = graph,
                               .after = parents,
                               .after_count = PARENTS,
                               .node = &node}));
  ht_subject(t, "%s,hipGraphGetEdges", ht_last_scenario_call());
  size_t edges = PARENTS;
  HT_OK(hipGraphGetEdges(graph, from, to, &edges));
  HT_EXPECT_EQ(edges, PARENTS);
  for (size_t i = 0; i < PARENTS; i++) {
    size_t uses = 0;
    for (size_t k = 0; k < PARENTS; k++) uses += from[k] == parents[i] && to[k] == node;
    HT_EXPECT_EQ(uses, 1);
  }
  hipGraphExec_t executable = instantiate(t, graph);
  EXPECT_LAUNCH_GIVES(executable, step->cell, 1);
  destroy(t, executable, graph);
}

// Events fork a capture into other streams and join it again.
// Source: CUDA's programming guide, on stream capture, which HIP follows.
HT_SCENARIO(graph_fork_and_join) {
  ht_subject(t, "hipStreamWaitEvent,hipEventRecord");
  enum { ROW = 20000 };
  const size_t branches = ht_axis_number(t, "branches");
  hipStream_t origin = ht_stream(t, "created");
  ht_buffer *first = ht_buffer_2d(t, HT_DEVICE, HT_GUARDED, ROW, branches);
  ht_buffer *second = ht_buffer_2d(t, HT_DEVICE, HT_GUARDED, ROW, branches);
  ht_buffer *last = ht_buffer_2d(t, HT_DEVICE, HT_GUARDED, ROW, branches);
  hipStream_t *streams = ht_alloc(t, branches, sizeof *streams);
  for (size_t i = 0; i < branches; i++)
    streams[i] = ht_stream(t, i % 2 ? "created" : "non_blocking");
  hipEvent_t forked = ht_event(t), done = ht_event(t);

  hipGraph_t graph;
  HT_OK(hipStreamBeginCapture(origin, hipStreamCaptureModeGlobal));
  ht_scribble(t, first, origin);
  HT_OK(hipEventRecord(forked, origin));
  for (size_t i = 0; i < branches; i++) {
    const ht_box from = ht_part(first, make_hipPos(0, i, 0), make_hipExtent(ROW, 1, 1));
    const ht_box to = ht_part(second, make_hipPos(0, i, 0), make_hipExtent(ROW, 1, 1));
    HT_OK(hipStreamWaitEvent(streams[i], forked, 0));
    HT_OK(
        hipMemcpyAsync(ht_box_ptr(to), ht_box_ptr(from), ROW, hipMemcpyDeviceToDevice, streams[i]));
    HT_OK(hipMemsetAsync(ht_box_ptr(from), (int)i, ROW, streams[i]));
    HT_OK(hipEventRecord(done, streams[i]));
    HT_OK(hipStreamWaitEvent(origin, done, 0));
    ht_model_copy(to, from);
    ht_model_fill(from, (int)i);
  }
  ht_snapshot(t, last, second, origin);
  HT_OK(hipStreamEndCapture(origin, &graph));
  hipGraphExec_t executable = instantiate(t, graph);
  HT_EXPECT_UNTOUCHED(second);
  HT_OK(hipGraphLaunch(executable, origin));
  HT_OK(hipStreamSynchronize(origin));
  HT_EXPECT_MODEL(first);
  HT_EXPECT_MODEL(second);
  HT_EXPECT_MODEL(last);
  destroy(t, executable, graph);
}

static hipGraphNode_t add_kernel(ht_test *t, hipGraph_t graph, const hipGraphNode_t *after,
                                 ht_buffer *buffer, unsigned digit) {
  ht_buffer last_word = {.ptr = (char *)buffer->ptr + buffer->width - sizeof(unsigned)};
  writer step = {.type = hipGraphNodeTypeKernel, .cell = &last_word};
  hipGraphNode_t node;
  HT_OK(writer_put(&step, digit,
                   (ht_target){.verb = HT_ADD_NODE,
                               .graph = graph,
                               .after = after,
                               .after_count = after != NULL,
                               .node = &node}));
  return node;
}

static void model_kernel(ht_buffer *buffer, unsigned digit) {
  append_digit(&(digit_job){(unsigned *)(buffer->model + buffer->width) - 1, digit});
}

// A kernel waits for the last byte of a long copy, on a first launch too, while a download and an
// event node run beside them. Waiting for that event is enough to see the download.
// Source: HIP's graph documentation.
HT_SCENARIO(graph_kernel_after_long_copy) {
  const size_t size = ht_budget_from(t, 2 << 20, 16 << 20, 160 << 20);
  ht_buffer *source = ht_buffer_1d(t, HT_DEVICE, HT_EXACT, size);
  ht_buffer *target = ht_buffer_1d(t, HT_DEVICE, HT_EXACT, size);
  ht_buffer *host = ht_buffer_1d(t, HT_PINNED, HT_GUARDED, 4096);
  hipStream_t stream = ht_stream(t, ht_axis(t, "stream"));
  hipEvent_t downloaded = ht_event(t);
  hipGraph_t graph;
  hipGraphNode_t copy, download, record;
  HT_OK(hipGraphCreate(&graph, 0));
  hipGraphNode_t first = add_kernel(t, graph, NULL, source, 1);
  HT_OK(hipGraphAddMemcpyNode1D(&copy, graph, &first, 1, target->ptr, source->ptr, size,
                                hipMemcpyDeviceToDevice));
  add_kernel(t, graph, &copy, target, 2);
  const size_t tail = size - host->width;
  HT_OK(hipGraphAddMemcpyNode1D(&download, graph, &first, 1, host->host, (char *)source->ptr + tail,
                                host->width, hipMemcpyDeviceToHost));
  HT_OK(hipGraphAddEventRecordNode(&record, graph, &download, 1, downloaded));
  ht_subject(t, "hipGraphAddEventRecordNode,hipGraphAddMemcpyNode1D");
  size_t nodes = 0;
  HT_OK(hipGraphGetNodes(graph, NULL, &nodes));
  HT_EXPECT_EQ(nodes, 5);
  hipGraphExec_t executable = instantiate(t, graph);

  for (int launch = 1; launch <= 2; launch++) {
    ht_subcase(t, "launch %d", launch);
    model_kernel(source, 1);
    ht_model_copy(ht_whole(target), ht_whole(source));
    model_kernel(target, 2);
    memcpy(host->model, source->model + tail, host->width);
    ht_gate_hold(t, stream, 1);
    HT_OK(hipGraphLaunch(executable, stream));
    ht_subject(t, "hipGraphAddEventRecordNode,hipEventSynchronize");
    HT_OK(hipEventSynchronize(downloaded));
    HT_EXPECT_MODEL(host);
    ht_subject(t, "hipGraphLaunch,hipGraphAddMemcpyNode1D");
    HT_OK(hipStreamSynchronize(stream));
    HT_EXPECT_MODEL(target);
  }
  destroy(t, executable, graph);
}

// A wait node holds its dependents until work outside the graph has reached the event.
// Source: HIP's header, on hipGraphAddEventWaitNode.
HT_SCENARIO(graph_waits_for_event) {
  ht_subject(t, "hipGraphAddEventWaitNode");
  writer *step = writer_new(t, "kernel");
  hipStream_t outside = ht_stream(t, "background"), stream = ht_stream(t, "non_blocking");
  hipEvent_t event = ht_event(t);
  hipGraphNode_t node, wait;
  hipGraph_t graph = writer_graph(t, step, 2, &node);
  HT_OK(hipGraphAddEventWaitNode(&wait, graph, NULL, 0, event));
  HT_OK(hipGraphAddDependencies(graph, &wait, &node, 1));
  hipGraphExec_t executable = instantiate(t, graph);

  ht_gate *gate = ht_gate_close(t, outside);
  HT_OK(ht_launch_append_digit(step->cell->ptr, 1, outside));
  HT_OK(hipEventRecord(event, outside));
  HT_OK(hipGraphLaunch(executable, stream));
  HT_EXPECT_UNTOUCHED(step->cell);
  ht_gate_open(gate);
  HT_OK(hipStreamSynchronize(stream));
  EXPECT_NUMBER(step->cell, 12);
  destroy(t, executable, graph);
}

enum { ROOTS = 3 };

// Each root appends a digit to a cell of its own.
static hipGraph_t graph_of_roots(ht_test *t, writer *steps[ROOTS]) {
  hipGraph_t graph;
  hipGraphNode_t node;
  for (size_t i = 0; i < ROOTS; i++) steps[i] = writer_new(t, "kernel");
  HT_OK(hipGraphCreate(&graph, 0));
  for (size_t i = 0; i < ROOTS; i++)
    HT_OK(writer_put(steps[i], 2, (ht_target){.verb = HT_ADD_NODE, .graph = graph, .node = &node}));
  return graph;
}

// A launch takes its turn in the stream as a whole, so every root waits for the work before it.
// Source: HIP's stream semantics.
HT_SCENARIO(graph_roots_wait) {
  ht_subject(t, "hipGraphLaunch");
  hipStream_t stream = ht_stream(t, ht_axis(t, "stream"));
  writer *steps[ROOTS];
  hipGraph_t graph = graph_of_roots(t, steps);
  hipGraphExec_t executable = instantiate(t, graph);

  ht_gate_hold(t, stream, 20);  // A first launch may wait for the stream.
  for (size_t i = 0; i < ROOTS; i++) HT_OK(ht_launch_append_digit(steps[i]->cell->ptr, 1, stream));
  HT_OK(hipGraphLaunch(executable, stream));
  HT_OK(hipStreamSynchronize(stream));
  for (size_t i = 0; i < ROOTS; i++) {
    ht_subcase(t, "root %zu", i);
    EXPECT_NUMBER(steps[i]->cell, 12);
  }
  destroy(t, executable, graph);
}

static void do_nothing(void *unused) {
  (void)unused;
}

// A runtime may clean up after it on the thread that runs host functions, so those must not be
// starved.

// A launch goes on when its executable graph is destroyed, and later host functions still run.
// Source: CUDA's documentation of cuGraphExecDestroy.
HT_SCENARIO(graph_destroyed_in_flight) {
  ht_subject(t, "hipGraphExecDestroy");
  hipStream_t stream = ht_stream(t, "created"), followers[8];
  const size_t follower_count =
      ht_axis_either(t, "then", "host_functions", "wait") ? HT_COUNT(followers) : 0;
  for (size_t i = 0; i < follower_count; i++) followers[i] = ht_stream(t, "created");
  hipEvent_t launched = ht_event(t);
  writer *steps[ROOTS];
  hipGraph_t graph = graph_of_roots(t, steps);
  for (size_t round = 0; round < ht_budget(t, 10, 200); round++) {
    ht_subcase(t, "round %zu", round);
    hipGraphExec_t executable = instantiate(t, graph);
    ht_gate_hold(t, stream, 2);  // Destroying may wait for the launch.
    HT_OK(hipGraphLaunch(executable, stream));
    HT_OK(hipGraphExecDestroy(executable));
    HT_OK(hipEventRecord(launched, stream));
    for (size_t i = 0; i < follower_count; i++) {
      HT_OK(hipStreamWaitEvent(followers[i], launched, 0));
      HT_OK(hipLaunchHostFunc(followers[i], do_nothing, NULL));
    }
    HT_OK(hipDeviceSynchronize());
    for (size_t i = 0; i < ROOTS; i++) EXPECT_NUMBER(steps[i]->cell, 2);
  }
  HT_OK(hipGraphDestroy(graph));
}
