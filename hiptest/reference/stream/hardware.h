// The few queues and the one copy engine that a device's streams share, under
// HIPTEST_REFERENCE_QUEUES. Each runs its work in the order in which the host submitted it.
#ifndef HIPTEST_REFERENCE_STREAM_HARDWARE_H_
#define HIPTEST_REFERENCE_STREAM_HARDWARE_H_

#include "hiptest/reference/stream/task.h"

enum { HIGHEST_PRIORITY = -1, NORMAL_PRIORITY = 0, LOWEST_PRIORITY = 1 };

typedef struct hardware_queue hardware_queue;

// Streams of one priority take its queues in turn. Both are null where nothing is shared.
hardware_queue *hardware_queue_for_new_stream(int device, int priority);
hardware_queue *hardware_copy_engine(int device);

// Puts a task that has not started at the end of the queue, if there is one.
void hardware_append(hardware_queue *queue, task *job);

#endif  // HIPTEST_REFERENCE_STREAM_HARDWARE_H_
