#include "hiptest/reference/stream/hardware.h"

#include "hiptest/reference/core/runtime.h"

enum { PRIORITIES = LOWEST_PRIORITY - HIGHEST_PRIORITY + 1 };

struct hardware_queue {
  task *last_task;
};

hardware_queue *hardware_queue_for_new_stream(int device, int priority) {
  static hardware_queue queues[MAX_DEVICES][PRIORITIES][MAX_QUEUES];
  static unsigned streams[MAX_DEVICES][PRIORITIES];
  if (!runtime_settings.queue_count) return NULL;
  const int level = priority - HIGHEST_PRIORITY;
  return &queues[device][level][streams[device][level]++ % (unsigned)runtime_settings.queue_count];
}

hardware_queue *hardware_copy_engine(int device) {
  static hardware_queue engines[MAX_DEVICES];
  return runtime_settings.queue_count ? &engines[device] : NULL;
}

void hardware_append(hardware_queue *queue, task *job) {
  if (!queue) return;
  task_run_after(job, queue->last_task);
  task_hold(&queue->last_task, job);
}
