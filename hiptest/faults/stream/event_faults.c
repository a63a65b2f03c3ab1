// Faults of events, and of waiting for them.
#include "hiptest/faults/kit/fault.h"

static hipError_t stream_ignores_event(hipStream_t stream, hipEvent_t event, unsigned flags) {
  (void)stream, (void)event, (void)flags;
  return ht_fires(hipSuccess);
}

HT_FAULT(stream_ignores_event, "hipStreamWaitEvent does nothing.") {
  ht_hooks.on_hipStreamWaitEvent = stream_ignores_event;
}

static hipError_t null_event_has_happened(hipEvent_t event) {
  return ht_excuse(!event, hipEventSynchronize(event));
}

HT_FAULT(null_event_has_happened,
         "hipEventSynchronize takes a null event for one that was never recorded.") {
  ht_hooks.on_hipEventSynchronize = null_event_has_happened;
}
