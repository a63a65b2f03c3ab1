// What a graph's event nodes need of an event.
#ifndef HIPTEST_REFERENCE_STREAM_EVENT_H_
#define HIPTEST_REFERENCE_STREAM_EVENT_H_

#include "hiptest/reference/stream/task.h"

// The task that the event stands for, or null.
task *event_marker(hipEvent_t event);
void event_set_marker(hipEvent_t event, task *marker);

#endif  // HIPTEST_REFERENCE_STREAM_EVENT_H_
