// A callback or a host function runs once, after the work before it, and holds up the work after it
// (HIP's header).
#include <stdatomic.h>
#include <string.h>

#include "hiptest/stream/kit/relay.h"

typedef struct host_call {
  void (*body)(struct host_call *call);
  void *data;
  atomic_int runs;
  int turn;
  hipStream_t stream;  // These two are what a callback was given.
  hipError_t status;
} host_call;

static void as_host_function(void *argument) {
  host_call *call = argument;
  call->body(call);
  call->runs++;
}

static void as_callback(hipStream_t stream, hipError_t status, void *argument) {
  host_call *call = argument;
  call->stream = stream;
  call->status = status;
  as_host_function(call);
}

static host_call *queue_call(ht_test *t, hipStream_t stream, void (*body)(host_call *),
                             void *data) {
  host_call *call = ht_alloc(t, 1, sizeof *call);
  call->body = body;
  call->data = data;
  call->status = hipErrorUnknown;
  if (ht_axis_either(t, "call", "callback", "host_function")) {
    HT_OK(hipStreamAddCallback(stream, as_callback, call, 0));
  } else {
    HT_OK(hipLaunchHostFunc(stream, as_host_function, call));
  }
  return call;
}

// It takes its time, so that work which does not wait for it comes too early.
static void dawdle(host_call *call) {
  (void)call;
  sleep_milliseconds(2);
}

static void pass_on(host_call *call) {
  ht_buffer **buffers = call->data;
  dawdle(call);
  memcpy(buffers[1]->host, buffers[0]->host, buffers[0]->width);
}

// The call carries what one kernel wrote to where the next one reads.

// A callback or a host function runs once, with its arguments, after the work before it and before
// the work after it.
// Source: HIP's header, on hipStreamAddCallback and hipLaunchHostFunc.
HT_SCENARIO(host_call_between_kernels) {
  ht_subject(t, "hipLaunchHostFunc,hipStreamAddCallback");
  hipStream_t stream = stream_of(t, ht_axis(t, "stream"));
  ht_buffer **buffers = ht_alloc(t, 2, sizeof(ht_buffer *));
  for (int i = 0; i < 2; i++) buffers[i] = small_buffer(t, HT_PINNED);
  relay r = {.source = buffers[0], .result = small_buffer(t, HT_DEVICE)};
  relay_start(t, &r, stream);
  const host_call *call = queue_call(t, stream, pass_on, buffers);
  ht_model_copy(ht_whole(buffers[1]), ht_whole(buffers[0]));
  ht_snapshot(t, r.result, buffers[1], stream);
  relay_release(t, &r, stream);
  HT_EXPECT_EQ(call->runs, 1);
  if (ht_axis_is(t, "call", "host_function")) return;
  HT_EXPECT_EQ(call->status, hipSuccess);
  if (stream == hipStreamPerThread) {
    // A runtime may give the stream that this handle stands for.
    HT_EXPECT(call->stream, "the callback was given the null stream");
  } else {
    HT_EXPECT_EQ(call->stream, stream);
  }
}

static void take_turn(host_call *call) {
  call->turn = (*(atomic_int *)call->data)++;
}

// The callbacks or host functions of a stream run in the order in which they were queued.
// Source: HIP's header, on hipStreamAddCallback and hipLaunchHostFunc.
HT_SCENARIO(host_calls_keep_order) {
  ht_subject(t, "hipLaunchHostFunc,hipStreamAddCallback");
  hipStream_t stream = stream_of(t, "created");
  atomic_int *turns = ht_alloc(t, 1, sizeof *turns);
  const host_call *calls[16];
  ht_gate *gate = ht_gate_close(t, stream);
  for (size_t i = 0; i < HT_COUNT(calls); i++) calls[i] = queue_call(t, stream, take_turn, turns);
  ht_gate_wait_a_moment(HT_HERE);
  if (!ht_launches_block(t)) HT_EXPECT_EQ(*turns, 0);
  ht_gate_open(gate);
  HT_OK(hipStreamSynchronize(stream));
  HT_EXPECT_EQ(*turns, HT_COUNT(calls));
  for (size_t i = 0; i < HT_COUNT(calls); i++) HT_EXPECT_EQ(calls[i]->turn, i);
}

// A wait for a stream, an event or the device includes a callback or a host function, even when
// that is the stream's only work.
// Source: HIP's header, on hipStreamAddCallback and hipLaunchHostFunc.
HT_SCENARIO(host_call_is_waited_for) {
  ht_subject(t, "hip*Synchronize,hipLaunchHostFunc,hipStreamAddCallback");
  HT_AXIS_VALUES(t, "wait", "stream", "event", "device");
  hipStream_t stream = stream_of(t, "non_blocking");
  hipEvent_t event = ht_event(t);
  const host_call *call = queue_call(t, stream, dawdle, NULL);
  if (ht_axis_is(t, "wait", "stream")) HT_OK(hipStreamSynchronize(stream));
  if (ht_axis_is(t, "wait", "device")) HT_OK(hipDeviceSynchronize());
  if (ht_axis_is(t, "wait", "event")) {
    HT_OK(hipEventRecord(event, stream));
    HT_OK(hipEventSynchronize(event));
  }
  HT_EXPECT_EQ(call->runs, 1);
}
