#include "hiptest/reference/graph/capture.h"

#include <stdlib.h>

#include "hiptest/reference/core/support.h"
#include "hiptest/reference/graph/node.h"

struct capture {
  LIST_ENTRY(capture) link;
  uint64_t id;
  uint64_t thread;
  hipStreamCaptureMode mode;
  stream *origin;
  hipGraph_t graph;
  bool owns_graph;
  bool is_invalidated;
  hipGraphNode_t *reported_ends;  // The array that the application was last given.
};

static LIST_HEAD(, capture) captures;
static _Thread_local hipStreamCaptureMode thread_mode = hipStreamCaptureModeGlobal;

// Unlike a pthread_t, it is never reused.
static uint64_t this_thread(void) {
  static uint64_t last_number;
  static _Thread_local uint64_t number;
  if (number == 0) number = ++last_number;
  return number;
}

uint64_t capture_id(const capture *recording) {
  return recording->id;
}

capture *capture_find(uint64_t id) {
  capture *recording;
  LIST_FOREACH(recording, &captures, link) {
    if (recording->id == id) return recording;
  }
  return NULL;
}

hipError_t capture_break(capture *recording, hipError_t status) {
  recording->is_invalidated = true;
  return status;
}

static bool holds_up_null_stream(const stream *queue, int device) {
  return queue->capture && queue->kind == STREAM_BLOCKING && queue->device == device;
}

hipError_t capture_check_work(const stream *queue) {
  if (queue->capture && queue->capture->is_invalidated) return hipErrorStreamCaptureInvalidated;
  if (queue->kind != STREAM_NULL || LIST_EMPTY(&captures)) return hipSuccess;
  hipError_t status = hipSuccess;
  const stream *other;
  LIST_FOREACH(other, &all_streams, link) {
    if (holds_up_null_stream(other, queue->device)) {
      status = capture_break(other->capture, hipErrorStreamCaptureImplicit);
    }
  }
  return status;
}

hipError_t capture_check_device_wait(int device) {
  hipError_t status = hipSuccess;
  const stream *queue;
  LIST_FOREACH(queue, &all_streams, link) {
    if (queue->capture && queue->device == device) {
      status = capture_break(queue->capture, hipErrorStreamCaptureUnsupported);
    }
  }
  return status;
}

static bool forbids_unsafe_calls(const capture *recording) {
  if (thread_mode == hipStreamCaptureModeRelaxed) return false;
  if (recording->thread == this_thread()) return recording->mode != hipStreamCaptureModeRelaxed;
  return recording->mode == hipStreamCaptureModeGlobal && thread_mode == hipStreamCaptureModeGlobal;
}

hipError_t capture_check_unsafe_call(void) {
  hipError_t status = hipSuccess;
  capture *recording;
  LIST_FOREACH(recording, &captures, link) {
    if (forbids_unsafe_calls(recording)) {
      status = capture_break(recording, hipErrorStreamCaptureUnsupported);
    }
  }
  return status;
}

static void add_node(stream *queue, node_task job) {
  graph_node *node = graph_append(queue->capture->graph, job, &queue->capture_ends);
  node->must_be_joined = true;
  node_set_clear(&queue->capture_ends);
  node_set_add(&queue->capture_ends, node->index);
}

void capture_add(stream *queue, operation work) {
  add_node(queue, node_task_for(work));
}

void capture_add_event(stream *queue, hipGraphNodeType type, hipEvent_t event) {
  add_node(queue, (node_task){.type = type, .event = event});
}

hipError_t capture_join(stream *queue, capture *recording, const node_set *nodes) {
  if (recording->is_invalidated) return hipErrorStreamCaptureInvalidated;
  if (queue->kind == STREAM_NULL) return capture_break(recording, hipErrorStreamCaptureImplicit);
  if (queue->capture && queue->capture != recording) {
    capture_break(queue->capture, hipErrorStreamCaptureMerge);
    return capture_break(recording, hipErrorStreamCaptureMerge);
  }
  queue->capture = recording;
  node_set_merge(&queue->capture_ends, nodes);
  return hipSuccess;
}

static void leave_capture(stream *queue) {
  queue->capture = NULL;
  node_set_clear(&queue->capture_ends);
}

// Returns every stream to normal. A capture that has failed destroys a graph of its own.
static void dissolve(capture *recording, bool has_failed) {
  stream *queue;
  LIST_FOREACH(queue, &all_streams, link) {
    if (queue->capture == recording) leave_capture(queue);
  }
  hipGraph_t graph = recording->graph;
  graph->is_capturing = false;
  for (size_t i = 0; i < graph->count; i++) graph->nodes[i]->must_be_joined = false;
  if (has_failed && recording->owns_graph) graph_destroy(graph);
  LIST_REMOVE(recording, link);
  free(recording->reported_ends);
  free(recording);
}

void capture_lose_stream(stream *queue) {
  if (queue->capture->origin == queue) {
    dissolve(queue->capture, true);
  } else {
    leave_capture(queue);
  }
}

static bool is_mode(hipStreamCaptureMode mode) {
  return (unsigned)mode <= hipStreamCaptureModeRelaxed;
}

// With no graph, the capture makes its own.
static hipError_t begin_capture(hipStream_t handle, hipStreamCaptureMode mode, hipGraph_t graph,
                                const hipGraphNode_t *after, size_t after_count) {
  static uint64_t last_id;
  stream *queue;
  TRY(stream_find(handle, &queue));
  if (!is_mode(mode)) return hipErrorInvalidValue;
  if (queue->kind == STREAM_NULL) return hipErrorStreamCaptureUnsupported;
  if (queue->capture) return hipErrorIllegalState;
  TRY(node_set_read(&queue->capture_ends, graph, after, after_count));
  capture *recording = new_zeroed(sizeof *recording);
  *recording = (capture){.id = ++last_id,
                         .thread = this_thread(),
                         .mode = mode,
                         .origin = queue,
                         .graph = graph ? graph : graph_publish(graph_create()),
                         .owns_graph = !graph};
  recording->graph->is_capturing = true;
  LIST_INSERT_HEAD(&captures, recording, link);
  queue->capture = recording;
  return hipSuccess;
}

hipError_t hipStreamBeginCapture(hipStream_t stream_handle, hipStreamCaptureMode mode) {
  return API_CALL(begin_capture(stream_handle, mode, NULL, NULL, 0));
}

#if HAS_LATER_GRAPH_FUNCTIONS
static hipError_t begin_capture_into(hipStream_t handle, hipStreamCaptureMode mode,
                                     hipGraph_t graph, const hipGraphNode_t *after,
                                     size_t after_count) {
  if (!handle_is(graph, HANDLE_GRAPH) || graph->is_capturing) return hipErrorInvalidValue;
  return begin_capture(handle, mode, graph, after, after_count);
}

hipError_t hipStreamBeginCaptureToGraph(hipStream_t stream_handle, hipGraph_t graph,
                                        const hipGraphNode_t *dependencies,
                                        const hipGraphEdgeData *dependencyData,
                                        size_t numDependencies, hipStreamCaptureMode mode) {
  return API_CALL(dependencyData ? hipErrorNotSupported
                                 : begin_capture_into(stream_handle, mode, graph, dependencies,
                                                      numDependencies));
}
#endif

static hipError_t end_capture(hipStream_t handle, hipGraph_t *result) {
  if (!result) return hipErrorInvalidValue;
  *result = NULL;
  stream *queue;
  TRY(stream_find(handle, &queue));
  capture *recording = queue->capture;
  if (!recording) return hipErrorIllegalState;
  if (recording->origin != queue) return capture_break(recording, hipErrorStreamCaptureUnmatched);
  if (recording->mode != hipStreamCaptureModeRelaxed && recording->thread != this_thread()) {
    return hipErrorStreamCaptureWrongThread;
  }
  hipError_t status = hipSuccess;
  if (recording->is_invalidated) {
    status = hipErrorStreamCaptureInvalidated;
  } else if (!graph_ends_in(recording->graph, &queue->capture_ends)) {
    status = hipErrorStreamCaptureUnjoined;
  }
  if (status == hipSuccess) *result = recording->graph;
  dissolve(recording, status != hipSuccess);
  return status;
}

hipError_t hipStreamEndCapture(hipStream_t stream_handle, hipGraph_t *graph) {
  return API_CALL(end_capture(stream_handle, graph));
}

static hipError_t get_status(hipStream_t handle, hipStreamCaptureStatus *status) {
  if (!status) return hipErrorInvalidValue;
  stream *queue;
  TRY(stream_find(handle, &queue));
  if (queue->capture) {
    *status = queue->capture->is_invalidated ? hipStreamCaptureStatusInvalidated
                                             : hipStreamCaptureStatusActive;
    return hipSuccess;
  }
  *status = hipStreamCaptureStatusNone;
  if (queue->kind != STREAM_NULL) return hipSuccess;
  // Asking reports that the null stream is unusable, but breaks no capture.
  const stream *other;
  LIST_FOREACH(other, &all_streams, link) {
    if (holds_up_null_stream(other, queue->device)) return hipErrorStreamCaptureImplicit;
  }
  return hipSuccess;
}

hipError_t hipStreamIsCapturing(hipStream_t stream_handle, hipStreamCaptureStatus *status) {
  return API_CALL(get_status(stream_handle, status));
}

static hipError_t get_info(hipStream_t handle, hipStreamCaptureStatus *status,
                           unsigned long long *id) {
  TRY(get_status(handle, status));
  stream *queue;
  TRY(stream_find(handle, &queue));
  if (id && *status == hipStreamCaptureStatusActive) *id = queue->capture->id;
  return hipSuccess;
}

hipError_t hipStreamGetCaptureInfo(hipStream_t stream_handle,
                                   hipStreamCaptureStatus *pCaptureStatus,
                                   unsigned long long *pId) {
  return API_CALL(get_info(stream_handle, pCaptureStatus, pId));
}

static hipError_t get_more_info(hipStream_t handle, hipStreamCaptureStatus *status,
                                unsigned long long *id, hipGraph_t *graph,
                                const hipGraphNode_t **ends, size_t *count) {
  TRY(get_info(handle, status, id));
  if (*status != hipStreamCaptureStatusActive) return hipSuccess;
  stream *queue;
  TRY(stream_find(handle, &queue));
  capture *recording = queue->capture;
  const node_set *set = &queue->capture_ends;
  if (graph) *graph = recording->graph;
  if (count) *count = set->count;
  if (!ends) return hipSuccess;
  free(recording->reported_ends);
  *ends = recording->reported_ends = new_zeroed((set->count + 1) * sizeof(hipGraphNode_t));
  for (size_t i = 0; i < set->count; i++)
    recording->reported_ends[i] = recording->graph->nodes[set->indices[i]];
  return hipSuccess;
}

hipError_t hipStreamGetCaptureInfo_v2(hipStream_t stream_handle,
                                      hipStreamCaptureStatus *captureStatus_out,
                                      unsigned long long *id_out, hipGraph_t *graph_out,
                                      const hipGraphNode_t **dependencies_out,
                                      size_t *numDependencies_out) {
  return API_CALL(get_more_info(stream_handle, captureStatus_out, id_out, graph_out,
                                dependencies_out, numDependencies_out));
}

static hipError_t update_ends(hipStream_t handle, const hipGraphNode_t *nodes, size_t count,
                              unsigned flags) {
  stream *queue;
  TRY(stream_for_work(handle, &queue));
  if (!queue->capture) return hipErrorIllegalState;
  hipGraph_t graph = queue->capture->graph;
  node_set *ends = &queue->capture_ends;
  if (flags == hipStreamAddCaptureDependencies) return node_set_read(ends, graph, nodes, count);
  if (flags != hipStreamSetCaptureDependencies) return hipErrorInvalidValue;
  node_set wanted = {0};
  TRY(node_set_read(&wanted, graph, nodes, count));
  for (size_t i = 0; i < ends->count; i++) graph->nodes[ends->indices[i]]->must_be_joined = false;
  node_set_clear(ends);
  *ends = wanted;
  return hipSuccess;
}

hipError_t hipStreamUpdateCaptureDependencies(hipStream_t stream_handle,
                                              hipGraphNode_t *dependencies, size_t numDependencies,
                                              unsigned flags) {
  return API_CALL(update_ends(stream_handle, dependencies, numDependencies, flags));
}

static hipError_t exchange_mode(hipStreamCaptureMode *mode) {
  if (!mode || !is_mode(*mode)) return hipErrorInvalidValue;
  hipStreamCaptureMode previous = thread_mode;
  thread_mode = *mode;
  *mode = previous;
  return hipSuccess;
}

hipError_t hipThreadExchangeStreamCaptureMode(hipStreamCaptureMode *mode) {
  return API_CALL(exchange_mode(mode));
}
