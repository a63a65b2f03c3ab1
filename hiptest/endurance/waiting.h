// The ways in which the host waits for a stream's work.
#ifndef HIPTEST_ENDURANCE_WAITING_H_
#define HIPTEST_ENDURANCE_WAITING_H_

#include <sched.h>
#include <time.h>

#include "hiptest/endurance/kit/board.h"

typedef enum {
  STREAM_SYNC,
  DEVICE_SYNC,
  STREAM_QUERY,
  BLOCKING_COPY,
  EVENT_SYNC,
  EVENT_QUERY
} wait_kind;

typedef struct {
  wait_kind kind;
  hipStream_t stream;  // A blocking one.
  hipEvent_t event;
  ht_buffer *word, *copy;
} waiter;

static inline waiter waiter_new(ht_test *t) {
  static const char *const WAITS[] = {"stream",        "device", "stream_query",
                                      "blocking_copy", "event",  "event_query"};
  return (waiter){HT_AXIS_ROW(t, "wait", WAITS) - WAITS, ht_stream(t, "created"), ht_event(t),
                  ht_buffer_1d(t, HT_DEVICE, HT_EXACT, sizeof(unsigned)),
                  ht_buffer_1d(t, HT_PINNED, HT_EXACT, sizeof(unsigned))};
}

static inline const char *waiter_function(const waiter *w) {
  static const char *const FUNCTIONS[] = {"hipStreamSynchronize", "hipDeviceSynchronize",
                                          "hipStreamQuery",       "hipMemcpy",
                                          "hipEventSynchronize",  "hipEventQuery"};
  return FUNCTIONS[w->kind];
}

// Marks the end of what the next wait is for.
static inline void waiter_aim(ht_test *t, const waiter *w) {
  if (w->kind >= EVENT_SYNC) HT_OK(hipEventRecord(w->event, w->stream));
}

static inline hipError_t waiter_ask(const waiter *w) {
  return w->kind == STREAM_QUERY ? hipStreamQuery(w->stream) : hipEventQuery(w->event);
}

static inline void waiter_wait(ht_test *t, const waiter *w) {
  if (w->kind == STREAM_SYNC) HT_OK(hipStreamSynchronize(w->stream));
  if (w->kind == DEVICE_SYNC) HT_OK(hipDeviceSynchronize());
  if (w->kind == EVENT_SYNC) HT_OK(hipEventSynchronize(w->event));
  if (w->kind == BLOCKING_COPY)
    HT_OK(hipMemcpy(w->copy->host, w->word->ptr, sizeof(unsigned), hipMemcpyDeviceToHost));
  if (w->kind != STREAM_QUERY && w->kind != EVENT_QUERY) return;
  const time_t start = time(NULL);
  while (HT_STATUS(waiter_ask(w), hipSuccess, hipErrorNotReady) != hipSuccess) {
    HT_EXPECT(difftime(time(NULL), start) < ht_scale_time(t, 10), "the work is never ready");
    sched_yield();
  }
}

#endif  // HIPTEST_ENDURANCE_WAITING_H_
