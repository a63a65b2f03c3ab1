#include "hiptest/stream/kit/handles.h"

#include <string.h>

hipStream_t stream_with(ht_test *t, unsigned flags, int priority) {
  hipStream_t stream = NULL;
  HT_OK(hipStreamCreateWithPriority(&stream, flags, priority));
  return ht_own_stream(t, stream);
}

priority_range priorities(ht_test *t) {
  priority_range range = {0};
  HT_SETUP(hipDeviceGetStreamPriorityRange(&range.least, &range.greatest));
  return range;
}

// A runtime may make a default stream at its first use, which must not be behind a gate.
static hipStream_t used_once(ht_test *t, hipStream_t stream) {
  HT_SETUP(hipStreamSynchronize(stream));
  return stream;
}

static hipStream_t legacy_stream(ht_test *t) {
#ifdef hipStreamLegacy
  return used_once(t, hipStreamLegacy);
#else
  ht_skip(t, "this SDK has no hipStreamLegacy");
#endif
}

hipStream_t stream_of(ht_test *t, const char *kind) {
  enum { NONE, LEGACY, PER_THREAD, CREATED, NON_BLOCKING, BACKGROUND, BLOCKING_BACKGROUND };
  static const char *const KINDS[] = {"null",         "legacy",     "per_thread",         "created",
                                      "non_blocking", "background", "blocking_background"};
  hipStream_t stream = NULL;
  switch (ht_find_row(t, "stream kind", kind, KINDS, sizeof *KINDS, HT_COUNT(KINDS))) {
    case NONE:
      return used_once(t, NULL);
    case LEGACY:
      return legacy_stream(t);
    case PER_THREAD:
      return used_once(t, hipStreamPerThread);
    case CREATED:
      HT_OK(hipStreamCreate(&stream));
      return ht_own_stream(t, stream);
    case NON_BLOCKING:
      HT_OK(hipStreamCreateWithFlags(&stream, hipStreamNonBlocking));
      return ht_own_stream(t, stream);
    case BACKGROUND:
      return stream_with(t, hipStreamNonBlocking, priorities(t).least);
    default:
      return stream_with(t, hipStreamDefault, priorities(t).least);
  }
}

hipEvent_t event_of(ht_test *t, const char *flags) {
  static const struct {
    const char *name;
    unsigned flags;
  } KINDS[] = {
      {"default", hipEventDefault},
      {"blocking_sync", hipEventBlockingSync},
      {"disable_timing", hipEventDisableTiming},
      {"blocking_untimed", hipEventBlockingSync | hipEventDisableTiming},
      {"interprocess", hipEventInterprocess | hipEventDisableTiming},
      {"release_to_device", hipEventReleaseToDevice},
      {"release_to_system", hipEventReleaseToSystem},
#ifdef hipEventDisableSystemFence
      {"no_system_fence", hipEventDisableSystemFence},
#endif
  };
#ifndef hipEventDisableSystemFence
  if (strcmp(flags, "no_system_fence") == 0)
    ht_skip(t, "this SDK has no hipEventDisableSystemFence");
#endif
  const size_t row = ht_find_row(t, "event flags", flags, KINDS, sizeof *KINDS, HT_COUNT(KINDS));
  hipEvent_t event = NULL;
  if (KINDS[row].flags == hipEventDefault) {
    HT_OK(hipEventCreate(&event));
  } else {
    HT_OK(hipEventCreateWithFlags(&event, KINDS[row].flags));
  }
  return ht_own_event(t, event);
}

hipGraphExec_t keep_and_instantiate(ht_test *t, hipGraph_t graph) {
  ht_own_graph(t, graph);
  hipGraphExec_t executable = NULL;
  HT_OK(hipGraphInstantiate(&executable, graph, NULL, NULL, 0));
  return ht_own_executable(t, executable);
}

hipGraphExec_t finish_capture(ht_test *t, hipStream_t stream) {
  hipGraph_t graph = NULL;
  HT_OK(hipStreamEndCapture(stream, &graph));
  return keep_and_instantiate(t, graph);
}

hipError_t abandon_capture(hipStream_t stream) {
  hipGraph_t graph = NULL;
  const hipError_t status = hipStreamEndCapture(stream, &graph);
  if (status == hipSuccess) (void)hipGraphDestroy(graph);
  return status;
}

hipStreamCaptureStatus capture_status(ht_test *t, hipStream_t stream) {
  hipStreamCaptureStatus status = (hipStreamCaptureStatus)99;
  HT_OK(hipStreamIsCapturing(stream, &status));
  return status;
}
