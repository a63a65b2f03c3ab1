#include "hiptest/common/hiptest.h"

enum { HOLD_MILLISECONDS = 100 };

static hipError_t ask(ht_test *t, hipStream_t stream, hipEvent_t event) {
  if (ht_axis_is(t, "call", "stream_query")) return hipStreamQuery(stream);
  if (ht_axis_is(t, "call", "event_query")) return hipEventQuery(event);
  if (ht_axis_is(t, "call", "stream_synchronize")) return hipStreamSynchronize(stream);
  if (ht_axis_is(t, "call", "event_synchronize")) return hipEventSynchronize(event);
  HT_AXIS_VALUES(t, "call", "device_synchronize");
  return hipDeviceSynchronize();
}

// A wait returns, and a query succeeds, only once the work before it is done.
// Source: HIP's header, on the queries and waits of streams, events and devices.
HT_SCENARIO(stream_reports_done) {
  const bool is_query =
      ht_axis_is(t, "call", "stream_query") || ht_axis_is(t, "call", "event_query");
  ht_subject(t, is_query ? "hip*Query" : "hip*Synchronize");
  hipStream_t stream = ht_stream(t, "non_blocking");
  hipEvent_t event = ht_event(t);
  ht_buffer *buffer = ht_buffer_1d(t, HT_DEVICE, HT_GUARDED, 4096);

  ht_gate *gate = ht_gate_hold(t, stream, HOLD_MILLISECONDS);
  ht_scribble(t, buffer, stream);
  HT_OK(hipEventRecord(event, stream));
  if (HT_STATUS(ask(t, stream, event), is_query ? hipErrorNotReady : hipSuccess, hipSuccess) !=
      hipSuccess) {
    HT_OK(hipStreamSynchronize(stream));
    HT_OK(ask(t, stream, event));
  }
  HT_EXPECT(ht_gate_is_open(gate), "work that a gate still holds was reported as done");
  HT_EXPECT_MODEL(buffer);
}
