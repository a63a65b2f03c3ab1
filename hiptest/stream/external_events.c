// With an external flag, a capture turns a record or a wait into a node. Each launch then uses the
// event like any stream does (HIP's header).
#include "hiptest/stream/kit/relay.h"

enum { LAUNCHES = 2 };

#ifdef hipEventRecordExternal
#define RECORD_EXTERNAL hipEventRecordExternal
#else
#define RECORD_EXTERNAL (ht_skip(t, "this SDK has no hipEventRecordExternal"), 0U)
#endif
#ifdef hipEventWaitExternal
#define WAIT_EXTERNAL hipEventWaitExternal
#else
#define WAIT_EXTERNAL (ht_skip(t, "this SDK has no hipEventWaitExternal"), 0U)
#endif

// Without flags, hipEventRecordWithFlags is an ordinary record. With the external flag in a
// capture, each launch of the graph records the event.
// Source: HIP's header, on hipEventRecordWithFlags.
HT_SCENARIO(event_record_flags) {
  ht_subject(t, "hipEventRecordWithFlags");
  const unsigned flags = ht_axis_either(t, "flags", "external", "default") ? RECORD_EXTERNAL : 0;
  hipStream_t first = stream_of(t, "non_blocking"), second = stream_of(t, "background");
  hipEvent_t event = ht_event(t);
  relay r = relay_new(t);
  hipGraphExec_t executable = NULL;
  if (flags) {
    HT_OK(hipStreamBeginCapture(first, hipStreamCaptureModeGlobal));
    HT_OK(hipEventRecordWithFlags(event, first, flags));
    executable = finish_capture(t, first);
  }
  for (int launch = 0; launch < LAUNCHES; launch++) {
    ht_subcase(t, "record %d", launch);
    relay_start(t, &r, first);
    HT_OK(flags ? hipGraphLaunch(executable, first) : hipEventRecordWithFlags(event, first, 0));
    HT_OK(hipStreamWaitEvent(second, event, 0));
    relay_finish(t, &r, second);
  }
}

// A captured wait with the external flag makes each launch of the graph wait for the event's latest
// record.
// Source: HIP's header, on hipStreamWaitEvent.
HT_SCENARIO(event_wait_external) {
  ht_subject(t, "hipStreamWaitEvent");
  const unsigned flags = WAIT_EXTERNAL;
  hipStream_t first = stream_of(t, "non_blocking"), second = stream_of(t, "background");
  hipEvent_t event = ht_event(t);
  relay r = relay_new(t);
  ht_buffer *earlier = small_buffer(t, HT_DEVICE);
  HT_OK(hipStreamBeginCapture(second, hipStreamCaptureModeGlobal));
  if (ht_axis_either(t, "place", "after_work", "first")) ht_scribble(t, earlier, second);
  HT_OK(hipStreamWaitEvent(second, event, flags));
  ht_snapshot(t, r.result, r.source, second);
  hipGraphExec_t executable = finish_capture(t, second);
  for (int launch = 0; launch < LAUNCHES; launch++) {
    ht_subcase(t, "launch %d", launch);
    relay_start(t, &r, first);
    HT_OK(hipEventRecord(event, first));
    HT_OK(hipGraphLaunch(executable, second));
    ht_model_copy(ht_whole(r.result), ht_whole(r.source));
    relay_release(t, &r, second);
  }
  HT_EXPECT_MODEL(earlier);
}
