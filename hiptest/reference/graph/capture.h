// Stream capture, and the calls that it forbids. A forbidden call also invalidates the capture.
#ifndef HIPTEST_REFERENCE_GRAPH_CAPTURE_H_
#define HIPTEST_REFERENCE_GRAPH_CAPTURE_H_

#include "hiptest/reference/stream/stream.h"

typedef struct capture capture;

// Ids start at 1 and are never reused. Finding one that has ended gives null.
uint64_t capture_id(const capture *recording);
capture *capture_find(uint64_t id);

// Invalidates the capture, and returns the status.
hipError_t capture_break(capture *recording, hipError_t status);

hipError_t capture_check_work(const stream *queue);
hipError_t capture_check_device_wait(int device);
// For calls that a graph would not replay, such as hipMalloc. The capture modes decide.
hipError_t capture_check_unsafe_call(void);
// The same, for managing pools and giving advice, which only HIP 7 counts as unsafe.
static inline hipError_t capture_check_pools_and_advice(void) {
  return CAPTURE_RESTRICTS_POOLS_AND_ADVICE ? capture_check_unsafe_call() : hipSuccess;
}

void capture_add(stream *queue, operation work);
// Captures a record of the event, or a wait for it, as a node of that type.
void capture_add_event(stream *queue, hipGraphNodeType type, hipEvent_t event);
// Makes the stream's next operation depend on captured nodes, which draws it into the capture.
hipError_t capture_join(stream *queue, capture *recording, const node_set *nodes);
void capture_lose_stream(stream *queue);

#endif  // HIPTEST_REFERENCE_GRAPH_CAPTURE_H_
