// An event names a point in a stream, or in a capture.
#include "hiptest/reference/stream/event.h"

#include <stdlib.h>

#include "hiptest/reference/core/support.h"
#include "hiptest/reference/graph/capture.h"
#include "hiptest/reference/memory/pool/pool.h"
#include "hiptest/reference/stream/ipc_signal.h"
#include "hiptest/reference/stream/stream.h"

struct ihipEvent_t {
  handle_kind handle;
  int device;
  bool has_timing;
  task *marker;
  uint64_t capture_id;  // Zero unless it was last recorded in a capture.
  node_set captured_nodes;
  bool is_interprocess;
  ipc_signal *signal;  // Set once it has been exported or imported.
};

static hipError_t create_event(hipEvent_t *result, unsigned flags) {
  const unsigned known = hipEventBlockingSync | hipEventDisableTiming | hipEventInterprocess |
                         hipEventDisableSystemFence | hipEventReleaseToDevice |
                         hipEventReleaseToSystem;
  bool has_timing = !(flags & hipEventDisableTiming);
  if (!result || (flags & ~known) || ((flags & hipEventInterprocess) && has_timing)) {
    return hipErrorInvalidValue;
  }
  hipEvent_t event = new_zeroed(sizeof *event);
  event->device = current_device();
  event->has_timing = has_timing;
  event->is_interprocess = flags & hipEventInterprocess;
  handle_open(&event->handle, HANDLE_EVENT);
  *result = event;
  return hipSuccess;
}

hipError_t hipEventCreate(hipEvent_t *event) {
  return API_CALL(create_event(event, hipEventDefault));
}

hipError_t hipEventCreateWithFlags(hipEvent_t *event, unsigned flags) {
  return API_CALL(create_event(event, flags));
}

static hipError_t check_event(hipEvent_t event) {
  return handle_is(event, HANDLE_EVENT) ? hipSuccess : hipErrorInvalidHandle;
}

static void forget_record(hipEvent_t event) {
  task_hold(&event->marker, NULL);
  event->capture_id = 0;
  node_set_clear(&event->captured_nodes);
}

static hipError_t destroy_event(hipEvent_t event) {
  TRY(check_event(event));
  handle_close(&event->handle);
  forget_record(event);
  if (event->signal) ipc_signal_release(event->signal);
  free(event);
  return hipSuccess;
}

hipError_t hipEventDestroy(hipEvent_t event) {
  return API_CALL(destroy_event(event));
}

void event_set_marker(hipEvent_t event, task *marker) {
  forget_record(event);
  task_hold(&event->marker, marker);
}

task *event_marker(hipEvent_t event) {
  return event->marker;
}

// An external record or wait has a meaning only in a capture.
static hipError_t capture_as_node(hipEvent_t event, hipStream_t handle, hipGraphNodeType type) {
  TRY(check_event(event));
  stream *queue;
  TRY(stream_for_work(handle, &queue));
  if (!queue->capture) return hipErrorIllegalState;
  capture_add_event(queue, type, event);
  return hipSuccess;
}

static hipError_t record_event(hipEvent_t event, hipStream_t handle) {
  TRY(check_event(event));
  stream *queue;
  TRY(stream_for_work(handle, &queue));
  if (queue->device != event->device) return hipErrorInvalidHandle;
  forget_record(event);
  if (queue->capture) {
    event->capture_id = capture_id(queue->capture);
    node_set_merge(&event->captured_nodes, &queue->capture_ends);
  } else {
    stream_submit(queue, event->signal ? ipc_signal_raise(event->signal)
                                       : (operation){.kind = OPERATION_MARKER});
    task_hold(&event->marker, queue->last_task);
  }
  return hipSuccess;
}

hipError_t hipEventRecord(hipEvent_t event, hipStream_t stream_handle) {
  return API_CALL(record_event(event, stream_handle));
}

#if HAS_EVENT_RECORD_FLAGS
static hipError_t record_with_flags(hipEvent_t event, hipStream_t handle, unsigned flags) {
  if (flags == hipEventRecordDefault) return record_event(event, handle);
  if (flags != hipEventRecordExternal) return hipErrorInvalidValue;
  return capture_as_node(event, handle, hipGraphNodeTypeEventRecord);
}

hipError_t hipEventRecordWithFlags(hipEvent_t event, hipStream_t stream_handle, unsigned flags) {
  return API_CALL(record_with_flags(event, stream_handle, flags));
}
#endif

// Another process may have recorded the event since.
static void follow_signal(hipEvent_t event) {
  if (!event->signal) return;
  task *waiter =
      ipc_signal_is_pending(event->signal) ? task_create(ipc_signal_await(event->signal)) : NULL;
  task_hold(&event->marker, waiter);
  if (waiter) task_start(waiter);
}

// A captured event stands for no real work, during its capture or after it.
static hipError_t check_observable(hipEvent_t event) {
  TRY(check_event(event));
  follow_signal(event);
  if (event->capture_id == 0) return hipSuccess;
  capture *recording = capture_find(event->capture_id);
  return recording ? capture_break(recording, hipErrorCapturedEvent) : hipErrorInvalidValue;
}

static hipError_t query_event(hipEvent_t event) {
  TRY(check_observable(event));
  TRY(capture_check_unsafe_call());
  return task_is_finished(event->marker) ? hipSuccess : hipErrorNotReady;
}

hipError_t hipEventQuery(hipEvent_t event) {
  return API_CALL(query_event(event));
}

static hipError_t synchronize_event(hipEvent_t event) {
  TRY(check_observable(event));
  TRY(capture_check_unsafe_call());
  task_wait(event->marker);
  pools_release_excess();
  return hipSuccess;
}

hipError_t hipEventSynchronize(hipEvent_t event) {
  return API_CALL(synchronize_event(event));
}

static hipError_t get_elapsed_time(float *milliseconds, hipEvent_t start, hipEvent_t stop) {
  if (!milliseconds) return hipErrorInvalidValue;
  TRY(check_observable(start));
  TRY(check_observable(stop));
  if (!start->has_timing || !stop->has_timing || !start->marker || !stop->marker ||
      start->device != stop->device) {
    return hipErrorInvalidHandle;
  }
  if (!task_is_finished(start->marker) || !task_is_finished(stop->marker)) return hipErrorNotReady;
  int64_t nanoseconds = task_finish_time(stop->marker) - task_finish_time(start->marker);
  *milliseconds = (float)((double)nanoseconds / 1e6);
  return hipSuccess;
}

hipError_t hipEventElapsedTime(float *ms, hipEvent_t start, hipEvent_t stop) {
  return API_CALL(get_elapsed_time(ms, start, stop));
}

static hipError_t wait_for_event(hipStream_t handle, hipEvent_t event, unsigned flags) {
  if (is_external_wait(flags)) return capture_as_node(event, handle, hipGraphNodeTypeWaitEvent);
  TRY(check_event(event));
  if (flags != 0) return hipErrorInvalidValue;
  stream *queue;
  TRY(stream_for_work(handle, &queue));
  if (event->capture_id != 0) {
    capture *recording = capture_find(event->capture_id);
    return recording ? capture_join(queue, recording, &event->captured_nodes)
                     : hipErrorInvalidValue;
  }
  follow_signal(event);
  if (!event->marker) return hipSuccess;
  if (queue->capture) return capture_break(queue->capture, hipErrorStreamCaptureIsolation);
  stream_follow(queue, event->marker);
  return hipSuccess;
}

hipError_t hipStreamWaitEvent(hipStream_t stream_handle, hipEvent_t event, unsigned flags) {
  return API_CALL(wait_for_event(stream_handle, event, flags));
}

static hipError_t export_event(hipIpcEventHandle_t *handle, hipEvent_t event) {
  TRY(check_event(event));
  if (!handle || !event->is_interprocess) return hipErrorInvalidValue;
  return ipc_signal_export(&event->signal, handle);
}

hipError_t hipIpcGetEventHandle(hipIpcEventHandle_t *handle, hipEvent_t event) {
  return API_CALL(export_event(handle, event));
}

static hipError_t import_event(hipEvent_t *event, const hipIpcEventHandle_t *handle) {
  if (!event) return hipErrorInvalidValue;
  ipc_signal *signal;
  TRY(ipc_signal_import(&signal, handle));
  TRY(create_event(event, hipEventDisableTiming | hipEventInterprocess));
  (*event)->signal = signal;
  return hipSuccess;
}

hipError_t hipIpcOpenEventHandle(hipEvent_t *event, hipIpcEventHandle_t handle) {
  return API_CALL(import_event(event, &handle));
}
