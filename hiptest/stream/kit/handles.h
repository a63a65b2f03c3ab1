// Streams, events and graphs that last until the scenario ends. The calls that make them are the
// scenario's own, so they are checked, and open to faults.
#ifndef HIPTEST_STREAM_KIT_HANDLES_H_
#define HIPTEST_STREAM_KIT_HANDLES_H_

#include "hiptest/common/hiptest.h"
#include "hiptest/support/owned.h"

// The kinds of ht_stream, and two more: "legacy" is hipStreamLegacy, and "blocking_background" is a
// blocking stream of the lowest priority. A default stream has been used once when this returns.
hipStream_t stream_of(ht_test *t, const char *kind);
hipStream_t stream_with(ht_test *t, unsigned flags, int priority);

typedef struct {
  int least, greatest;
} priority_range;

priority_range priorities(ht_test *t);

// The flags are "default", "blocking_sync", "disable_timing", "blocking_untimed", "interprocess",
// or one of AMD's "release_to_device", "release_to_system" and "no_system_fence".
hipEvent_t event_of(ht_test *t, const char *flags);

// Ends the stream's capture, and instantiates its graph.
hipGraphExec_t finish_capture(ht_test *t, hipStream_t stream);
hipGraphExec_t keep_and_instantiate(ht_test *t, hipGraph_t graph);

// Ends a capture that may have been invalidated, and returns the status.
hipError_t abandon_capture(hipStream_t stream);

hipStreamCaptureStatus capture_status(ht_test *t, hipStream_t stream);

#endif  // HIPTEST_STREAM_KIT_HANDLES_H_
