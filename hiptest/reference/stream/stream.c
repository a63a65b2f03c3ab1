#include "hiptest/reference/stream/stream.h"

#include <stdlib.h>

#include "hiptest/reference/core/support.h"
#include "hiptest/reference/graph/capture.h"
#include "hiptest/reference/memory/pool/pool.h"

struct stream_list all_streams;

static stream *null_streams[MAX_DEVICES];
static _Thread_local stream *per_thread_streams[MAX_DEVICES];
static pthread_key_t thread_exit_key;

// One for each device and kind, to answer for the work that destroyed streams left behind.
static stream *heirs[MAX_DEVICES][STREAM_NON_BLOCKING + 1];

static stream *new_stream(int device, stream_kind kind, int priority) {
  static unsigned long long last_id;
  stream *queue = new_zeroed(sizeof *queue);
  queue->kind = kind;
  queue->device = device;
  queue->priority = priority;
  queue->id = ++last_id;
  queue->unit_mask = ALL_UNITS;
  queue->hardware = hardware_queue_for_new_stream(device, priority);
  LIST_INSERT_HEAD(&all_streams, queue, link);
  return queue;
}

stream *null_stream(int device) {
  if (!null_streams[device])
    null_streams[device] = new_stream(device, STREAM_NULL, NORMAL_PRIORITY);
  return null_streams[device];
}

static void retire(stream *queue) {
  if (queue->capture) capture_lose_stream(queue);
  if (!task_is_finished(queue->last_task)) {
    stream **heir = &heirs[queue->device][queue->kind];
    if (!*heir) *heir = new_stream(queue->device, queue->kind, NORMAL_PRIORITY);
    task *both = task_create((operation){.kind = OPERATION_MARKER});
    task_run_after(both, queue->last_task);
    task_run_after(both, (*heir)->last_task);
    task_hold(&(*heir)->last_task, both);
    task_start(both);
  }
  task_hold(&queue->last_task, NULL);
  LIST_REMOVE(queue, link);
  free(queue);
}

static void retire_per_thread_streams(void *unused) {
  (void)unused;
  pthread_mutex_lock(&runtime_lock);
  for (int device = 0; device < MAX_DEVICES; device++) {
    if (per_thread_streams[device]) retire(per_thread_streams[device]);
    per_thread_streams[device] = NULL;
  }
  pthread_mutex_unlock(&runtime_lock);
}

static void create_thread_exit_key(void) {
  if (pthread_key_create(&thread_exit_key, retire_per_thread_streams) != 0) {
    fatal("no thread-specific key is left");
  }
}

static stream *per_thread_stream(int device) {
  static pthread_once_t key_created = PTHREAD_ONCE_INIT;
  if (!per_thread_streams[device]) {
    pthread_once(&key_created, create_thread_exit_key);
    per_thread_streams[device] = new_stream(device, STREAM_BLOCKING, NORMAL_PRIORITY);
    pthread_setspecific(thread_exit_key, per_thread_streams[device]);
  }
  return per_thread_streams[device];
}

hipError_t stream_find(hipStream_t handle, stream **result) {
  if (is_legacy_stream_handle(handle)) {
    *result = null_stream(current_device());
  } else if (handle == hipStreamPerThread) {
    *result = per_thread_stream(current_device());
  } else if (handle_is(handle, HANDLE_STREAM)) {
    *result = handle;
  } else {
    return hipErrorInvalidHandle;
  }
  return hipSuccess;
}

hipError_t stream_for_work(hipStream_t handle, stream **result) {
  TRY(stream_find(handle, result));
  return capture_check_work(*result);
}

// Whether a stream stands for another's work too, as the null stream does for blocking ones.
static bool covers(const stream *queue, const stream *other) {
  return other == queue || (queue->kind == STREAM_NULL && other->kind == STREAM_BLOCKING &&
                            other->device == queue->device);
}

static void run_after_stream(task *job, stream *queue) {
  if (queue->kind != STREAM_NULL) {
    task_run_after(job, queue->last_task);
    return;
  }
  stream *other;
  LIST_FOREACH(other, &all_streams, link) {
    if (covers(queue, other)) task_run_after(job, other->last_task);
  }
}

void stream_append(stream *queue, task *job) {
  run_after_stream(job, queue);
  if (queue->kind == STREAM_BLOCKING) task_run_after(job, null_stream(queue->device)->last_task);
  hardware_append(queue->hardware, job);
  task_hold(&queue->last_task, job);
  task_start(job);
}

void stream_follow(stream *queue, task *earlier) {
  task *marker = task_create((operation){.kind = OPERATION_MARKER});
  task_run_after(marker, earlier);
  stream_append(queue, marker);
}

void stream_submit(stream *queue, operation work) {
  if (queue->capture) {
    capture_add(queue, work);
    return;
  }
  if (work.kind == OPERATION_TRANSFER &&
      runtime_settings.physical_device[queue->device] == runtime_settings.faulty_device) {
    work.transfer.value ^= 1;
  }
  task *job = task_create(work);
  if (work.kind == OPERATION_TRANSFER && work.transfer.from.start)
    hardware_append(hardware_copy_engine(queue->device), job);
  stream_append(queue, job);
}

static void start_and_wait(task *marker) {
  task *held = NULL;
  task_hold(&held, marker);
  task_start(marker);
  task_wait(held);
  task_hold(&held, NULL);
}

void stream_wait(stream *queue) {
  task *marker = task_create((operation){.kind = OPERATION_MARKER});
  run_after_stream(marker, queue);
  start_and_wait(marker);
}

void streams_wait(int device) {
  task *marker = task_create((operation){.kind = OPERATION_MARKER});
  stream *queue;
  LIST_FOREACH(queue, &all_streams, link) {
    if (device == ALL_DEVICES || queue->device == device) task_run_after(marker, queue->last_task);
  }
  start_and_wait(marker);
}

// A priority only chooses the hardware queues, and one outside the range is clamped.
hipError_t stream_create(hipStream_t *result, unsigned flags, int priority) {
  if (!result || (flags & ~(unsigned)hipStreamNonBlocking)) return hipErrorInvalidValue;
  if (priority < HIGHEST_PRIORITY) priority = HIGHEST_PRIORITY;
  if (priority > LOWEST_PRIORITY) priority = LOWEST_PRIORITY;
  *result = new_stream(current_device(), flags ? STREAM_NON_BLOCKING : STREAM_BLOCKING, priority);
  handle_open(&(*result)->handle, HANDLE_STREAM);
  return hipSuccess;
}

hipError_t hipStreamCreate(hipStream_t *stream_handle) {
  return API_CALL(stream_create(stream_handle, hipStreamDefault, NORMAL_PRIORITY));
}

hipError_t hipStreamCreateWithFlags(hipStream_t *stream_handle, unsigned flags) {
  return API_CALL(stream_create(stream_handle, flags, NORMAL_PRIORITY));
}

hipError_t hipStreamCreateWithPriority(hipStream_t *stream_handle, unsigned flags, int priority) {
  return API_CALL(stream_create(stream_handle, flags, priority));
}

static hipError_t get_priority_range(int *least, int *greatest) {
  if (least) *least = LOWEST_PRIORITY;
  if (greatest) *greatest = HIGHEST_PRIORITY;
  return hipSuccess;
}

hipError_t hipDeviceGetStreamPriorityRange(int *leastPriority, int *greatestPriority) {
  return API_CALL(get_priority_range(leastPriority, greatestPriority));
}

static hipError_t destroy_stream(stream *queue) {
  if (!handle_is(queue, HANDLE_STREAM)) return hipErrorInvalidHandle;
  handle_close(&queue->handle);
  retire(queue);
  return hipSuccess;
}

hipError_t hipStreamDestroy(hipStream_t stream_handle) {
  return API_CALL(destroy_stream(stream_handle));
}

static hipError_t stream_to_observe(hipStream_t handle, stream **result) {
  TRY(stream_for_work(handle, result));
  if ((*result)->capture)
    return capture_break((*result)->capture, hipErrorStreamCaptureUnsupported);
  return capture_check_unsafe_call();
}

static hipError_t query_stream(hipStream_t handle) {
  stream *queue;
  TRY(stream_to_observe(handle, &queue));
  if (queue->kind != STREAM_NULL)
    return task_is_finished(queue->last_task) ? hipSuccess : hipErrorNotReady;
  const stream *other;
  LIST_FOREACH(other, &all_streams, link) {
    if (covers(queue, other) && !task_is_finished(other->last_task)) return hipErrorNotReady;
  }
  return hipSuccess;
}

hipError_t hipStreamQuery(hipStream_t stream_handle) {
  return API_CALL(query_stream(stream_handle));
}

static hipError_t synchronize_stream(hipStream_t handle) {
  stream *queue;
  TRY(stream_to_observe(handle, &queue));
  stream_wait(queue);
  pools_release_excess();
  return hipSuccess;
}

hipError_t hipStreamSynchronize(hipStream_t stream_handle) {
  return API_CALL(synchronize_stream(stream_handle));
}

static hipError_t synchronize_device(void) {
  TRY(capture_check_device_wait(current_device()));
  streams_wait(current_device());
  pools_release_excess();
  return hipSuccess;
}

hipError_t hipDeviceSynchronize(void) {
  return API_CALL(synchronize_device());
}
