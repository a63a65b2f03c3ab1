// A bad argument is refused, and the graph and its executable graph stay as they were. The other
// arguments of each call are sound.
#include "hiptest/graph/kit/step.h"
#include "hiptest/memory/allocation/refusal.h"

// For a call whose status HIP's header and CUDA's do not agree on.
#define ANY_REFUSAL(name, call)              \
  if (ht_axis_is(t, "call", #name)) {        \
    ht_expect_refusal(HT_HERE, #call, call); \
    blame_refused_call(t);                   \
    was_tried = true;                        \
  }

typedef struct {
  board *board;
  hipGraph_t graph;
  hipGraphNode_t n[2], end;
  hipGraphExec_t executable;
} sample;

static sample sample_new(ht_test *t) {
  sample s = {.board = board_new(t), .graph = new_graph(t)};
  add_chain(t, s.board, s.graph, s.n, 2);
  s.end = add_empty(t, s.graph, s.n[1]);
  s.executable = instantiate(t, s.graph);
  return s;
}

static void expect_unharmed(ht_test *t, const sample *s, bool was_tried) {
  finish_refusal(t, was_tried);
  EXPECT_LISTED(hipGraphGetNodes, s->graph, s->n[0], s->n[1], s->end);
  EXPECT_LISTED(hipGraphGetRootNodes, s->graph, s->n[0]);
  EXPECT_LAUNCH(s->board, s->executable, 12);
}

static hipGraph_t clone_of(ht_test *t, hipGraph_t graph) {
  hipGraph_t clone = NULL;
  HT_SETUP(hipGraphClone(&clone, graph));
  return ht_own_graph(t, clone);
}

// Listing, editing or printing a graph refuses a null handle, a node of another graph or an edge
// that cannot be. The graph stays as it was.
// Source: HIP's header, or else the status that CUDA or AMD's runtime gives.
HT_SCENARIO(structure_refuses) {
  const sample s = sample_new(t);
  hipGraphNode_t stranger = add_empty(t, new_graph(t), NULL), list[2];
  size_t count = 2;
  bool was_tried = false;

  REFUSAL(roots_of_null, hipGraphGetRootNodes(NULL, list, &count), INVALID)
  REFUSAL(roots_no_count, hipGraphGetRootNodes(s.graph, list, NULL), INVALID)
  REFUSAL(dependencies_of_null, hipGraphNodeGetDependencies(NULL, list, &count), INVALID)
  REFUSAL(dependents_of_null, hipGraphNodeGetDependentNodes(NULL, list, &count), INVALID)
  REFUSAL(edges_no_from, hipGraphGetEdges(s.graph, NULL, list, &count), INVALID)
  REFUSAL(edges_no_to, hipGraphGetEdges(s.graph, list, NULL, &count), INVALID)
  REFUSAL(edge_to_itself, hipGraphAddDependencies(s.graph, &s.n[0], &s.n[0], 1), INVALID)
  REFUSAL(edge_from_stranger, hipGraphAddDependencies(s.graph, &stranger, &s.n[0], 1), INVALID)
  REFUSAL(remove_absent_edge, hipGraphRemoveDependencies(s.graph, &s.n[0], &s.end, 1), INVALID)
  REFUSAL(remove_reversed_edge, hipGraphRemoveDependencies(s.graph, &s.n[1], &s.n[0], 1), INVALID)
  REFUSAL(destroy_null_node, hipGraphDestroyNode(NULL), INVALID)
  REFUSAL(find_stranger, hipGraphNodeFindInClone(list, stranger, clone_of(t, s.graph)), INVALID)
  REFUSAL(find_in_no_clone, hipGraphNodeFindInClone(list, s.n[0], new_graph(t)), INVALID)
  REFUSAL(print_null, hipGraphDebugDotPrint(NULL, "/dev/null", 0), INVALID)
  REFUSAL(print_nowhere, hipGraphDebugDotPrint(s.graph, "/dev/null/graph.dot", 0),
          hipErrorOperatingSystem)

  expect_unharmed(t, &s, was_tried);
}

// The functions of executable graphs refuse a null handle, an unknown flag or a node that cannot be
// disabled, and change nothing.
// Source: HIP's header, or else the status that CUDA or AMD's runtime gives.
HT_SCENARIO(executable_refuses) {
  const sample s = sample_new(t);
  hipGraphExec_t made = NULL;
  hipGraphInstantiateParams unknown = {.flags = 1 << 20};
  unsigned enabled;
  bool was_tried = false;

  REFUSAL(flags_null_graph, hipGraphInstantiateWithFlags(&made, NULL, 0), INVALID)
  REFUSAL(flags_unknown, hipGraphInstantiateWithFlags(&made, s.graph, unknown.flags), INVALID)
  REFUSAL(params_unknown, hipGraphInstantiateWithParams(&made, s.graph, &unknown), INVALID)
  REFUSAL(flags_of_null, hipGraphExecGetFlags(NULL, &unknown.flags), INVALID)
  REFUSAL(upload_null, hipGraphUpload(NULL, s.board->stream), INVALID)
  REFUSAL(enabled_in_null, hipGraphNodeGetEnabled(NULL, s.n[0], &enabled), INVALID)
  REFUSAL(enabled_of_empty, hipGraphNodeGetEnabled(s.executable, s.end, &enabled), INVALID)
  REFUSAL(disable_empty, hipGraphNodeSetEnabled(s.executable, s.end, 0), INVALID)
  REFUSAL(disable_stranger,
          hipGraphNodeSetEnabled(s.executable,
                                 add_append(t, new_graph(t), NULL, cell_at(s.board, 0), 1), 0),
          INVALID)

  expect_unharmed(t, &s, was_tried);
}

// A node's getters and setters refuse a null handle, a node of another type or an unknown value,
// and change nothing.
// Source: HIP's header, or else the status that CUDA or AMD's runtime gives.
HT_SCENARIO(node_refuses) {
  const sample s = sample_new(t);
  hipGraphNode_t kernel = s.n[0], added = NULL;
  hipEvent_t event = ht_event(t);
  hipKernelNodeAttrValue value = {0};
  const hipKernelNodeAttrID cooperative = hipKernelNodeAttributeCooperative;
  hipGraphNodeParams unknown = any_node((hipGraphNodeType)99),
                     record = any_node(hipGraphNodeTypeEventRecord);
  record.eventRecord.event = event;
  bool was_tried = false;

  REFUSAL(child_of_kernel, hipGraphChildGraphNodeGetGraph(kernel, &(hipGraph_t){0}), INVALID)
  REFUSAL(
      child_in_null,
      hipGraphExecChildGraphNodeSetParams(NULL, add_child(t, new_graph(t), NULL, s.graph), s.graph),
      INVALID)
  REFUSAL(record_of_kernel, hipGraphEventRecordNodeGetEvent(kernel, &event), INVALID)
  REFUSAL(record_on_kernel, hipGraphEventRecordNodeSetEvent(kernel, event), INVALID)
  REFUSAL(record_in_executable, hipGraphExecEventRecordNodeSetEvent(s.executable, kernel, event),
          INVALID)
  REFUSAL(wait_of_kernel, hipGraphEventWaitNodeGetEvent(kernel, &event), INVALID)
  REFUSAL(wait_on_kernel, hipGraphEventWaitNodeSetEvent(kernel, event), INVALID)
  REFUSAL(wait_in_executable, hipGraphExecEventWaitNodeSetEvent(s.executable, kernel, event),
          INVALID)
  REFUSAL(attribute_of_null, hipGraphKernelNodeGetAttribute(NULL, cooperative, &value), INVALID)
  REFUSAL(attribute_unknown,
          hipGraphKernelNodeSetAttribute(kernel, (hipKernelNodeAttrID)99, &value), INVALID)
  ANY_REFUSAL(attributes_of_null, hipGraphKernelNodeCopyAttributes(NULL, NULL))
  ANY_REFUSAL(any_unknown_type, hipGraphAddNode(&added, s.graph, NULL, 0, &unknown))
  REFUSAL(any_on_null, hipGraphNodeSetParams(NULL, &record), INVALID)
  REFUSAL(any_in_null, hipGraphExecNodeSetParams(NULL, kernel, &record), INVALID)
  REFUSAL(allocation_of_kernel, hipGraphMemAllocNodeGetParams(kernel, &(hipMemAllocNodeParams){0}),
          INVALID)
  REFUSAL(free_of_kernel, hipGraphMemFreeNodeGetParams(kernel, &(void *){0}), INVALID)

  expect_unharmed(t, &s, was_tried);
}

// The functions of driver-style and batch nodes refuse a null handle, and change nothing.
// Source: HIP's header, or else the status that CUDA or AMD's runtime gives.
HT_SCENARIO(driver_node_refuses) {
  const sample s = sample_new(t);
  hipGraphNode_t kernel = s.n[0], added = NULL;
  hipCtx_t context = current_context(t);
  unsigned *cell = cell_at(s.board, 0);
  HIP_MEMCPY3D copy = driver_copy(cell, digit_at(s.board, 1));
  const hipMemsetParams fill = {.dst = cell, .elementSize = 1, .width = 1, .height = 1};
  hipBatchMemOpNodeParams batch = batch_of_one_write(t, cell, 1);
  bool was_tried = false;

  REFUSAL(add_copy, hipDrvGraphAddMemcpyNode(&added, NULL, NULL, 0, &copy, context), INVALID)
  REFUSAL(copy_of_null, hipDrvGraphMemcpyNodeGetParams(NULL, &copy), INVALID)
  REFUSAL(copy_on_null, hipDrvGraphMemcpyNodeSetParams(NULL, &copy), INVALID)
  REFUSAL(copy_in_null, hipDrvGraphExecMemcpyNodeSetParams(NULL, kernel, &copy, context), INVALID)
  REFUSAL(add_fill, hipDrvGraphAddMemsetNode(&added, NULL, NULL, 0, &fill, context), INVALID)
  REFUSAL(fill_in_null, hipDrvGraphExecMemsetNodeSetParams(NULL, kernel, &fill, context), INVALID)
  REFUSAL(add_free_of_null, hipDrvGraphAddMemFreeNode(&added, s.graph, &kernel, 1, 0), INVALID)
  REFUSAL(add_batch, hipGraphAddBatchMemOpNode(&added, NULL, NULL, 0, &batch), INVALID)
  REFUSAL(batch_of_null, hipGraphBatchMemOpNodeGetParams(NULL, &batch), INVALID)
  REFUSAL(batch_on_null, hipGraphBatchMemOpNodeSetParams(NULL, &batch), INVALID)
  REFUSAL(batch_in_null, hipGraphExecBatchMemOpNodeSetParams(NULL, kernel, &batch), INVALID)

  expect_unharmed(t, &s, was_tried);
}

// Only another API can make a semaphore, so these name none.

// The functions of semaphore nodes refuse a null handle, and change nothing.
// Source: HIP's header, or else the status that CUDA or AMD's runtime gives.
HT_SCENARIO(semaphore_node_refuses) {
  const sample s = sample_new(t);
  hipGraphNode_t kernel = s.n[0], added = NULL;
  hipExternalSemaphoreSignalNodeParams signal = {0};
  hipExternalSemaphoreWaitNodeParams wait = {0};
  bool was_tried = false;

  REFUSAL(add_signal, hipGraphAddExternalSemaphoresSignalNode(&added, NULL, NULL, 0, &signal),
          INVALID)
  REFUSAL(signal_of_null, hipGraphExternalSemaphoresSignalNodeGetParams(NULL, &signal), INVALID)
  REFUSAL(signal_on_null, hipGraphExternalSemaphoresSignalNodeSetParams(NULL, &signal), INVALID)
  REFUSAL(signal_in_null, hipGraphExecExternalSemaphoresSignalNodeSetParams(NULL, kernel, &signal),
          INVALID)
  REFUSAL(add_wait, hipGraphAddExternalSemaphoresWaitNode(&added, NULL, NULL, 0, &wait), INVALID)
  REFUSAL(wait_of_null, hipGraphExternalSemaphoresWaitNodeGetParams(NULL, &wait), INVALID)
  REFUSAL(wait_on_null, hipGraphExternalSemaphoresWaitNodeSetParams(NULL, &wait), INVALID)
  REFUSAL(wait_in_null, hipGraphExecExternalSemaphoresWaitNodeSetParams(NULL, kernel, &wait),
          INVALID)

  expect_unharmed(t, &s, was_tried);
}

static void do_nothing(void *unused) {
  (void)unused;
}

// The functions of user objects refuse a count of 0, a missing flag or a null graph.
// Source: HIP's header, or else the status that CUDA or AMD's runtime gives.
HT_SCENARIO(user_object_refuses) {
  const sample s = sample_new(t);
  const unsigned flag = hipUserObjectNoDestructorSync;
  hipUserObject_t object = NULL, made = NULL;
  HT_SETUP(hipUserObjectCreate(&object, NULL, do_nothing, 1, flag));
  bool was_tried = false;

  REFUSAL(no_references, hipUserObjectCreate(&made, NULL, do_nothing, 0, flag), INVALID)
  REFUSAL(no_flag, hipUserObjectCreate(&made, NULL, do_nothing, 1, 0), INVALID)
  REFUSAL(retain_none, hipUserObjectRetain(object, 0), INVALID)
  REFUSAL(release_none, hipUserObjectRelease(object, 0), INVALID)
  REFUSAL(graph_retains_none, hipGraphRetainUserObject(s.graph, object, 0, 0), INVALID)
  REFUSAL(null_graph_releases, hipGraphReleaseUserObject(NULL, object, 1), INVALID)

  HT_OK(hipUserObjectRelease(object, 1));
  expect_unharmed(t, &s, was_tried);
}

// The counters of graph memory refuse an absent device and an unknown counter. Only a high mark can
// be set, and only to 0.
// Source: CUDA's documentation of the counters of graph memory. Any status of refusal is accepted.
HT_SCENARIO(graph_counter_refuses) {
  const sample s = sample_new(t);
  const int device = ht_device(t, 0);
  int absent = 0;
  HT_SETUP(hipGetDeviceCount(&absent));
  uint64_t zero = 0;
  bool was_tried = false;

  ANY_REFUSAL(get_absent_device,
              hipDeviceGetGraphMemAttribute(absent, hipGraphMemAttrUsedMemHigh, &zero))
  ANY_REFUSAL(get_unknown,
              hipDeviceGetGraphMemAttribute(device, (hipGraphMemAttributeType)99, &zero))
  ANY_REFUSAL(set_current,
              hipDeviceSetGraphMemAttribute(device, hipGraphMemAttrUsedMemCurrent, &zero))
  ANY_REFUSAL(set_above_zero,
              hipDeviceSetGraphMemAttribute(device, hipGraphMemAttrUsedMemHigh, &(uint64_t){1}))
  ANY_REFUSAL(trim_absent_device, hipDeviceGraphMemTrim(absent))

  expect_unharmed(t, &s, was_tried);
}

// A capture into a null graph, a query with no status and a change of dependencies outside a
// capture are refused.
// Source: HIP's header, or else the status that CUDA or AMD's runtime gives.
HT_SCENARIO(capture_edit_refuses) {
  sample s = sample_new(t);
  hipStream_t stream = s.board->stream;
  const hipStreamCaptureMode mode = hipStreamCaptureModeGlobal;
  bool was_tried = false;

  REFUSAL(into_null, hipStreamBeginCaptureToGraph(stream, NULL, NULL, NULL, 0, mode), INVALID)
  REFUSAL(info_no_status, hipStreamGetCaptureInfo_v2(stream, NULL, NULL, NULL, NULL, NULL), INVALID)
  REFUSAL(update_outside_capture, hipStreamUpdateCaptureDependencies(stream, s.n, 1, 0),
          hipErrorIllegalState)

  expect_unharmed(t, &s, was_tried);
}
