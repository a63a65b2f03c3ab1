// Executable graphs: making, updating and launching them.
#include <stdlib.h>

#include "hiptest/reference/core/support.h"
#include "hiptest/reference/graph/capture.h"
#include "hiptest/reference/graph/memory.h"
#include "hiptest/reference/graph/node.h"
#include "hiptest/reference/graph/user_object.h"
#include "hiptest/reference/stream/event.h"

struct hipGraphExec {
  handle_kind handle;
  hipGraph_t graph;  // A copy of its own.
  task *last_launch;
  uint64_t source_id;
  unsigned long long flags;
  LIST_ENTRY(hipGraphExec) link;
};

static LIST_HEAD(, hipGraphExec) executables;

static hipError_t check_flags(unsigned long long flags) {
  const unsigned long long exclusive =
      hipGraphInstantiateFlagAutoFreeOnLaunch | hipGraphInstantiateFlagDeviceLaunch;
  const bool are_known = !(flags & ~(exclusive | hipGraphInstantiateFlagUseNodePriority));
  return are_known && (flags & exclusive) != exclusive ? hipSuccess : hipErrorInvalidValue;
}

static hipError_t instantiate(hipGraphExec_t *result, hipGraph_t graph, unsigned long long flags) {
  if (!result || !handle_is(graph, HANDLE_GRAPH)) return hipErrorInvalidValue;
  TRY(check_flags(flags));
  hipGraphExec_t executable;
  if (graph_check_no_memory_nodes(graph) != hipSuccess) {
    LIST_FOREACH(executable, &executables, link) {
      if (executable->source_id == graph->id) return hipErrorNotSupported;
    }
  }
  executable = new_zeroed(sizeof *executable);
  executable->source_id = graph->id;
  executable->flags = flags;
  LIST_INSERT_HEAD(&executables, executable, link);
  executable->graph = graph_copy(graph);
  handle_open(&executable->handle, HANDLE_GRAPH_EXEC);
  *result = executable;
  return hipSuccess;
}

hipError_t hipGraphInstantiate(hipGraphExec_t *pGraphExec, hipGraph_t graph,
                               hipGraphNode_t *pErrorNode, char *pLogBuffer, size_t bufferSize) {
  if (pErrorNode) *pErrorNode = NULL;
  if (pLogBuffer && bufferSize > 0) *pLogBuffer = '\0';
  return API_CALL(instantiate(pGraphExec, graph, 0));
}

hipError_t hipGraphInstantiateWithFlags(hipGraphExec_t *pGraphExec, hipGraph_t graph,
                                        unsigned long long flags) {
  return API_CALL(instantiate(pGraphExec, graph, flags));
}

// There is nothing to upload.
static hipError_t upload(hipGraphExec_t executable, hipStream_t handle) {
  if (!handle_is(executable, HANDLE_GRAPH_EXEC)) return hipErrorInvalidValue;
  stream *queue;
  return stream_for_work(handle, &queue);
}

hipError_t hipGraphUpload(hipGraphExec_t graphExec, hipStream_t stream_handle) {
  return API_CALL(upload(graphExec, stream_handle));
}

#if HAS_LATER_GRAPH_FUNCTIONS
static hipError_t instantiate_as(hipGraphExec_t *result, hipGraph_t graph,
                                 hipGraphInstantiateParams *request) {
  if (!request) return hipErrorInvalidValue;
  request->errNode_out = NULL;
  request->result_out = hipGraphInstantiateError;
  const unsigned long long uploads = request->flags & hipGraphInstantiateFlagUpload;
  stream *queue;
  if (uploads) TRY(stream_for_work(request->uploadStream, &queue));
  TRY(instantiate(result, graph, request->flags ^ uploads));
  request->result_out = hipGraphInstantiateSuccess;
  return hipSuccess;
}

hipError_t hipGraphInstantiateWithParams(hipGraphExec_t *pGraphExec, hipGraph_t graph,
                                         hipGraphInstantiateParams *instantiateParams) {
  return API_CALL(instantiate_as(pGraphExec, graph, instantiateParams));
}

static hipError_t get_flags(hipGraphExec_t executable, unsigned long long *flags) {
  if (!handle_is(executable, HANDLE_GRAPH_EXEC) || !flags) return hipErrorInvalidValue;
  *flags = executable->flags;
  return hipSuccess;
}

hipError_t hipGraphExecGetFlags(hipGraphExec_t graphExec, unsigned long long *flags) {
  return API_CALL(get_flags(graphExec, flags));
}
#endif

// Launches that are under way have their own copies of the operations.
static hipError_t destroy_executable(hipGraphExec_t executable) {
  if (!handle_is(executable, HANDLE_GRAPH_EXEC)) return hipErrorInvalidValue;
  handle_close(&executable->handle);
  LIST_REMOVE(executable, link);
  task_hold(&executable->last_launch, NULL);
  graph_destroy(executable->graph);
  free(executable);
  return hipSuccess;
}

hipError_t hipGraphExecDestroy(hipGraphExec_t graphExec) {
  return API_CALL(destroy_executable(graphExec));
}

hipError_t executable_find(hipGraphExec_t executable, const graph_node *original,
                           graph_node **node) {
  if (!handle_is(executable, HANDLE_GRAPH_EXEC) || !handle_is(original, HANDLE_GRAPH_NODE))
    return hipErrorInvalidValue;
  *node = graph_find_copy(executable->graph, original);
  return *node ? hipSuccess : hipErrorInvalidValue;
}

static hipGraphExecUpdateResult compare_graphs(hipGraph_t present, hipGraph_t wanted,
                                               hipGraphNode_t *bad_node);

static bool is_one_row(const box_transfer *box) {
  return box->extent.height == 1 && box->extent.depth == 1;
}

// CUDA's limits: a copy must be 1D, and a 2D fill keeps its shape.
bool executable_accepts(const node_task *present, const node_task *wanted) {
  if (present->child)
    return compare_graphs(present->child, wanted->child, &(hipGraphNode_t){0}) ==
           hipGraphExecUpdateSuccess;
  if (present->work.kind != OPERATION_TRANSFER) return true;
  const box_transfer *before = &present->work.transfer, *after = &wanted->work.transfer;
  if (is_one_row(before) && is_one_row(after)) return true;
  return present->type == hipGraphNodeTypeMemset && before->extent.depth == 1 &&
         after->extent.depth == 1 && before->extent.width == after->extent.width &&
         before->extent.height == after->extent.height &&
         before->to.row_pitch == after->to.row_pitch && before->element_size == after->element_size;
}

static hipGraphExecUpdateResult compare_nodes(const graph_node *present, const graph_node *wanted) {
  if (present->dependencies.count != wanted->dependencies.count)
    return hipGraphExecUpdateErrorTopologyChanged;
  for (size_t i = 0; i < wanted->dependencies.count; i++) {
    if (present->dependencies.indices[i] != wanted->dependencies.indices[i]) {
      return hipGraphExecUpdateErrorTopologyChanged;
    }
  }
  if (present->task.type != wanted->task.type) return hipGraphExecUpdateErrorNodeTypeChanged;
  if (present->task.child)
    return compare_graphs(present->task.child, wanted->task.child, &(hipGraphNode_t){0});
  return executable_accepts(&present->task, &wanted->task)
             ? hipGraphExecUpdateSuccess
             : hipGraphExecUpdateErrorParametersChanged;
}

static hipGraphExecUpdateResult compare_graphs(hipGraph_t present, hipGraph_t wanted,
                                               hipGraphNode_t *bad_node) {
  if (present->count != wanted->count) return hipGraphExecUpdateErrorTopologyChanged;
  for (size_t i = 0; i < wanted->count; i++) {
    const hipGraphExecUpdateResult result = compare_nodes(present->nodes[i], wanted->nodes[i]);
    if (result == hipGraphExecUpdateSuccess) continue;
    *bad_node = wanted->nodes[i];
    return result;
  }
  return hipGraphExecUpdateSuccess;
}

static hipError_t update(hipGraphExec_t executable, hipGraph_t graph, hipGraphNode_t *bad_node,
                         hipGraphExecUpdateResult *result) {
  if (!bad_node || !result) return hipErrorInvalidValue;
  *bad_node = NULL;
  *result = hipGraphExecUpdateError;
  if (!handle_is(executable, HANDLE_GRAPH_EXEC) || !handle_is(graph, HANDLE_GRAPH))
    return hipErrorInvalidValue;
  graph_node **nodes = executable->graph->nodes;
  *result = compare_graphs(executable->graph, graph, bad_node);
  if (*result != hipGraphExecUpdateSuccess) return hipErrorGraphExecUpdateFailure;
  for (size_t i = 0; i < graph->count; i++)
    node_replace(nodes[i], node_task_copy(&graph->nodes[i]->task));
  return hipSuccess;
}

hipError_t hipGraphExecUpdate(hipGraphExec_t hGraphExec, hipGraph_t hGraph,
                              hipGraphNode_t *hErrorNode_out,
                              hipGraphExecUpdateResult *updateResult_out) {
  return API_CALL(update(hGraphExec, hGraph, hErrorNode_out, updateResult_out));
}

static hipError_t find_switch(hipGraphExec_t executable, const graph_node *original,
                              graph_node **node) {
  TRY(executable_find(executable, original, node));
  const operation_kind kind = (*node)->task.work.kind;
  return kind == OPERATION_KERNEL || kind == OPERATION_TRANSFER ? hipSuccess : hipErrorInvalidValue;
}

static hipError_t get_enabled(hipGraphExec_t executable, const graph_node *original,
                              unsigned *enabled) {
  graph_node *node;
  TRY(find_switch(executable, original, &node));
  if (!enabled) return hipErrorInvalidValue;
  *enabled = !node->is_disabled;
  return hipSuccess;
}

hipError_t hipGraphNodeGetEnabled(hipGraphExec_t hGraphExec, hipGraphNode_t hNode,
                                  unsigned *isEnabled) {
  return API_CALL(get_enabled(hGraphExec, hNode, isEnabled));
}

static hipError_t set_enabled(hipGraphExec_t executable, const graph_node *original, bool enabled) {
  graph_node *node;
  TRY(find_switch(executable, original, &node));
  node->is_disabled = !enabled;
  return hipSuccess;
}

hipError_t hipGraphNodeSetEnabled(hipGraphExec_t hGraphExec, hipGraphNode_t hNode,
                                  unsigned isEnabled) {
  return API_CALL(set_enabled(hGraphExec, hNode, isEnabled));
}

static task *new_marker(void) {
  return task_create((operation){.kind = OPERATION_MARKER});
}

static void follow_dependencies(task *job, const graph_node *node, task **tasks, task *begin) {
  if (node->dependencies.count == 0) task_run_after(job, begin);
  for (size_t i = 0; i < node->dependencies.count; i++)
    task_run_after(job, tasks[node->dependencies.indices[i]]);
}

// Puts a task for each node between two that have not started. Each then starts by itself.
static void schedule(hipGraph_t graph, task *begin, task *end) {
  task **tasks = new_zeroed(graph->count * sizeof(task *));
  for (size_t i = 0; i < graph->count; i++) {
    const graph_node *node = graph->nodes[i];
    tasks[i] = node->is_disabled ? new_marker() : task_create(operation_copy(&node->task.work));
  }
  task_run_after(end, begin);
  holds_keep_until(graph->holds, end);
  for (size_t i = 0; i < graph->count; i++) {
    const graph_node *node = graph->nodes[i];
    task *entry = node->task.child ? new_marker() : tasks[i];
    follow_dependencies(entry, node, tasks, begin);
    if (node->task.child) schedule(node->task.child, entry, tasks[i]);
    if (node->dependent_count == 0) task_run_after(end, tasks[i]);
    if (!handle_is(node->task.event, HANDLE_EVENT)) continue;
    if (node->task.type == hipGraphNodeTypeEventRecord) {
      event_set_marker(node->task.event, entry);
    } else {
      task_run_after(entry, event_marker(node->task.event));
    }
  }
  free(tasks);
}

static hipError_t launch(hipGraphExec_t executable, hipStream_t handle) {
  if (!handle_is(executable, HANDLE_GRAPH_EXEC)) return hipErrorInvalidValue;
  stream *queue;
  TRY(stream_for_work(handle, &queue));
  if (queue->capture) return capture_break(queue->capture, hipErrorStreamCaptureUnsupported);
  if (!(executable->flags & hipGraphInstantiateFlagAutoFreeOnLaunch) &&
      task_is_finished(queue->last_task) && graph_memory_is_unfreed(executable->graph)) {
    return hipErrorInvalidValue;  // In a busy stream, a free may be on its way.
  }

  // Launches of one executable graph never overlap, even on different streams.
  stream_follow(queue, executable->last_launch);
  task *begin = new_marker(), *end = new_marker();
  task_run_after(begin, queue->last_task);
  schedule(executable->graph, begin, end);
  stream_append(queue, end);
  task_hold(&executable->last_launch, queue->last_task);
  task_start(begin);
  return hipSuccess;
}

hipError_t hipGraphLaunch(hipGraphExec_t graphExec, hipStream_t stream_handle) {
  return API_CALL(launch(graphExec, stream_handle));
}
