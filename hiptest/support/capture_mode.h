// For each function that begins a capture, the check that it honours its mode.
#ifndef HIPTEST_SUPPORT_CAPTURE_MODE_H_
#define HIPTEST_SUPPORT_CAPTURE_MODE_H_

#include "hiptest/common/hiptest.h"

// The axis "mode" is "global" or "relaxed".
static inline hipStreamCaptureMode ht_capture_mode(ht_test *t) {
  return ht_axis_either(t, "mode", "global", "relaxed") ? hipStreamCaptureModeGlobal
                                                        : hipStreamCaptureModeRelaxed;
}

// Allocates during the stream's capture, which only a relaxed one survives, and then ends it.
static inline void ht_expect_capture_mode(ht_test *t, hipStream_t stream,
                                          hipStreamCaptureMode mode) {
  const bool is_relaxed = mode == hipStreamCaptureModeRelaxed;
  void *memory = NULL;
  hipGraph_t graph = NULL;
  HT_STATUS(hipMalloc(&memory, 64), is_relaxed ? hipSuccess : hipErrorStreamCaptureUnsupported);
  HT_STATUS(hipStreamEndCapture(stream, &graph),
            is_relaxed ? hipSuccess : hipErrorStreamCaptureInvalidated);
  if (!is_relaxed) return;
  HT_EXPECT(memory && graph, "the calls succeeded, and gave no memory or no graph");
  HT_OK(hipGraphDestroy(graph));
  HT_OK(hipFree(memory));
}

#endif  // HIPTEST_SUPPORT_CAPTURE_MODE_H_
