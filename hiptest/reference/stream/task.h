// A task runs an operation on a worker thread, once the tasks before it have finished. Streams,
// events and graph launches only decide which tasks those are. A null task counts as finished.
#ifndef HIPTEST_REFERENCE_STREAM_TASK_H_
#define HIPTEST_REFERENCE_STREAM_TASK_H_

#include "hiptest/reference/stream/operation.h"

typedef struct task task;

// Takes over the operation. The task holds a reference to itself until it has finished.
task *task_create(operation work);
void task_run_after(task *later, task *earlier);
// The task may be gone on return, unless someone holds it.
void task_start(task *job);

// Makes `*holder` a reference to the task, and drops the one that it had.
void task_hold(task **holder, task *job);

bool task_is_finished(const task *job);
int64_t task_finish_time(const task *job);

// Releases the runtime lock while it waits.
void task_wait(task *job);

#endif  // HIPTEST_REFERENCE_STREAM_TASK_H_
