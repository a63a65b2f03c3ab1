// User objects, and the references to them that graphs and their launches hold.
#ifndef HIPTEST_REFERENCE_GRAPH_USER_OBJECT_H_
#define HIPTEST_REFERENCE_GRAPH_USER_OBJECT_H_

#include "hiptest/reference/stream/task.h"

// A list of references. Null is the empty one.
typedef struct hold hold;

hold *holds_copy(const hold *holds);
void holds_release(hold *holds);

// Keeps the objects alive until a task that has not started is finished.
void holds_keep_until(const hold *holds, task *end);

#endif  // HIPTEST_REFERENCE_GRAPH_USER_OBJECT_H_
