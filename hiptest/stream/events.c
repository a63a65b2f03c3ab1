// An event stands for the work before its latest record (HIP's header).
#include "hiptest/stream/kit/relay.h"

// An event that was never recorded stands for no work.
static void use_unrecorded(ht_test *t, hipEvent_t event, hipStream_t stream, relay *r) {
  ht_subject(t, "hipStreamWaitEvent");
  HT_OK(hipEventQuery(event));
  HT_OK(hipEventSynchronize(event));
  HT_OK(hipStreamWaitEvent(stream, event, 0));
  ht_scribble(t, r->result, stream);
  HT_OK(hipStreamSynchronize(stream));
  HT_EXPECT_MODEL(r->result);
}

// The work after the record is no part of the event.
static void use_query(ht_test *t, hipEvent_t event, hipStream_t stream, relay *r) {
  ht_subject(t, "hipEventQuery,hipEventRecord");
  relay_start(t, r, stream);
  HT_OK(hipEventRecord(event, stream));
  EXPECT_PENDING(hipEventQuery(event));
  relay_finish(t, r, stream);
  ht_subject(t, "hipEventSynchronize,hipEventQuery,hipEventRecord");
  ht_gate *later = ht_gate_close(t, stream);
  HT_OK(hipEventSynchronize(event));
  HT_OK(hipEventQuery(event));
  ht_gate_open(later);
}

static void use_synchronize(ht_test *t, hipEvent_t event, hipStream_t stream, relay *r) {
  ht_subject(t, "hipEventSynchronize,hipEventRecord,hipEventCreateWithFlags");
  r->gate = ht_gate_hold(t, stream, HOLD_MILLISECONDS);
  HT_OK(hipEventRecord(event, stream));
  EXPECT_WAITS_FOR(r->gate, hipEventSynchronize(event));
  HT_OK(hipEventQuery(event));
}

static void use_wait(ht_test *t, hipEvent_t event, hipStream_t stream, relay *r) {
  ht_subject(t, "hipStreamWaitEvent,hipEventRecord,hipEventCreateWithFlags");
  hipStream_t waiter = stream_of(t, "background");
  relay_start(t, r, stream);
  HT_OK(hipEventRecord(event, stream));
  HT_OK(hipStreamWaitEvent(waiter, event, 0));
  relay_finish(t, r, waiter);
}

// Whatever its flags, an event is done before its first record, and afterwards exactly when the
// work before its latest record is done.
// Source: HIP's header, on hipEventRecord, hipEventQuery and hipEventSynchronize.
HT_SCENARIO(event_states) {
  static const struct {
    const char *name;
    void (*check)(ht_test *t, hipEvent_t event, hipStream_t stream, relay *r);
  } USES[] = {{"unrecorded", use_unrecorded},
              {"query", use_query},
              {"synchronize", use_synchronize},
              {"wait", use_wait}};
  hipEvent_t event = event_of(t, ht_axis(t, "flags"));
  relay r = relay_new(t);
  HT_AXIS_ROW(t, "use", USES)->check(t, event, stream_of(t, "non_blocking"), &r);
}

// A stream that waits for an event runs nothing further until the work before the event's record is
// done, whatever the kinds of the two streams.
// Source: HIP's header, on hipEventRecord and hipStreamWaitEvent.
HT_SCENARIO(event_joins_streams) {
  hipStream_t stream = stream_of(t, ht_axis(t, "stream")), other = stream_of(t, "background");
  const bool records = ht_axis_either(t, "role", "records", "waits");
  ht_subject(t,
             records ? "hipEventRecord,hipStreamWaitEvent" : "hipStreamWaitEvent,hipEventRecord");
  hipStream_t first = records ? stream : other, second = records ? other : stream;
  hipEvent_t event = ht_event(t);
  relay r = relay_new(t);
  relay_start(t, &r, first);
  HT_OK(hipEventRecord(event, first));
  HT_OK(hipStreamWaitEvent(second, event, 0));
  relay_finish(t, &r, second);
}

// A wait for an event that is queued behind other work still holds its stream once that work is
// done.
// Source: HIP's header, on hipEventRecord and hipStreamWaitEvent.
HT_SCENARIO(event_wait_behind_work) {
  ht_subject(t, "hipStreamWaitEvent");
  hipStream_t first = stream_of(t, "non_blocking"), second = stream_of(t, "background");
  hipEvent_t event = ht_event(t);
  relay r = relay_new(t);
  relay_start(t, &r, first);
  HT_OK(hipEventRecord(event, first));
  ht_gate *earlier_work = ht_gate_close(t, second);
  HT_OK(hipStreamWaitEvent(second, event, 0));
  ht_gate_open(earlier_work);
  relay_finish(t, &r, second);
}

// One event can order two streams again and again, for longer than a runtime's ring of signals
// lasts.
// Source: HIP's header, on hipEventRecord and hipStreamWaitEvent.
HT_SCENARIO(event_serves_again) {
  ht_subject(t, "hipStreamWaitEvent,hipEventRecord");
  hipStream_t first = stream_of(t, "non_blocking"), second = stream_of(t, "background");
  hipEvent_t event = event_of(t, ht_axis(t, "flags"));
  relay r = relay_new(t);
  for (size_t round = 0; round < ht_budget_from(t, 40, 70, 1000); round++) {
    ht_subcase(t, "round %zu", round);
    relay_start(t, &r, first);
    HT_OK(hipEventRecord(event, first));
    HT_OK(hipStreamWaitEvent(second, event, 0));
    EXPECT_PENDING(hipStreamQuery(second));
    relay_finish(t, &r, second);
    HT_OK(hipEventSynchronize(event));
  }
}

// A new record of an event replaces a pending one, but not for a stream that already waits.
// Source: parity with CUDA's cudaEventRecord. HIP's header leaves it undefined.
HT_SCENARIO(event_recorded_while_pending) {
  ht_subject(t, "hipEventRecord,hipStreamWaitEvent");
  hipStream_t held = stream_of(t, "background"), waiter = stream_of(t, "background");
  hipStream_t idle = stream_of(t, "non_blocking");
  hipEvent_t event = ht_event(t);
  relay r = relay_new(t);
  relay_start(t, &r, held);
  HT_OK(hipEventRecord(event, held));
  const bool asks_host = ht_axis_either(t, "observer", "host", "earlier_wait");
  if (!asks_host) HT_OK(hipStreamWaitEvent(waiter, event, 0));
  HT_OK(hipEventRecord(event, idle));
  if (asks_host) {
    HT_OK(hipStreamSynchronize(idle));
    HT_BLAMING("hipEventRecord", HT_OK(hipEventQuery(event)));
  }
  relay_finish(t, &r, asks_host ? held : waiter);
}

// A stream may wait for an event of another device, and may not record one.
// Source: what CUDA and AMD's runtime both do.
HT_SCENARIO(event_of_other_device) {
  ht_subject(t, "hipStreamWaitEvent,hipEventRecord");
  hipStream_t first = stream_of(t, "non_blocking");
  hipEvent_t event = ht_event(t);
  HT_SETUP(hipSetDevice(ht_device(t, 1)));
  hipStream_t second = stream_of(t, "non_blocking");
  if (ht_axis_either(t, "call", "record", "wait")) {
    HT_STATUS(hipEventRecord(event, second), hipErrorInvalidHandle);
    return;
  }
  HT_SETUP(hipSetDevice(ht_device(t, 0)));
  ht_gate *gate = ht_gate_hold(t, first, HOLD_MILLISECONDS);
  HT_OK(hipEventRecord(event, first));
  HT_OK(hipStreamWaitEvent(second, event, 0));
  EXPECT_WAITS_FOR(gate, hipStreamSynchronize(second));
}
