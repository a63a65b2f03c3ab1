// Faults of events, and of waiting for them.
#include "hiptest/faults/kit/fault.h"

static hipError_t stream_ignores_event(hipStream_t stream, hipEvent_t event, unsigned flags) {
  (void)stream, (void)event, (void)flags;
  return ht_fires(hipSuccess);
}

HT_FAULT(stream_ignores_event, "hipStreamWaitEvent does nothing.") {
  ht_hooks.on_hipStreamWaitEvent = stream_ignores_event;
}
