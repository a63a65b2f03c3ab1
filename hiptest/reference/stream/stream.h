// Streams: where operations get their order, or are diverted into a capture.
#ifndef HIPTEST_REFERENCE_STREAM_STREAM_H_
#define HIPTEST_REFERENCE_STREAM_STREAM_H_

#include <sys/queue.h>

#include "hiptest/reference/graph/graph.h"
#include "hiptest/reference/stream/hardware.h"
#include "hiptest/reference/stream/task.h"

typedef enum { CALL_SYNC, CALL_ASYNC } call_style;

typedef enum { STREAM_NULL, STREAM_BLOCKING, STREAM_NON_BLOCKING } stream_kind;

typedef struct ihipStream_t {
  handle_kind handle;
  LIST_ENTRY(ihipStream_t) link;
  stream_kind kind;
  int device;
  int priority;
  unsigned long long id;  // Never reused.
  int sync_policy;        // Only remembered, like the mask. Zero until it is set.
  uint32_t unit_mask;
  hardware_queue *hardware;
  task *last_task;
  struct capture *capture;
  node_set capture_ends;  // What the next captured operation depends on.
} stream;

LIST_HEAD(stream_list, ihipStream_t);
extern struct stream_list all_streams;

enum { ALL_UNITS = (1 << COMPUTE_UNITS) - 1 };

hipError_t stream_create(hipStream_t *result, unsigned flags, int priority);
stream *null_stream(int device);
hipError_t stream_find(hipStream_t handle, stream **result);

// Also fails where a capture forbids work on the stream.
hipError_t stream_for_work(hipStream_t handle, stream **result);

// Takes over the operation, and queues or captures it.
void stream_submit(stream *queue, operation work);

// For a stream that is not capturing: starts a new task as its last, or makes it wait for one.
void stream_append(stream *queue, task *job);
void stream_follow(stream *queue, task *earlier);

// These wait for the work queued so far, with the runtime lock released.
enum { ALL_DEVICES = -1 };
void stream_wait(stream *queue);
void streams_wait(int device);

#endif  // HIPTEST_REFERENCE_STREAM_STREAM_H_
