// Fills that go wrong during a stream capture.
#include "hiptest/faults/kit/fault.h"
#include "hiptest/faults/kit/fill.h"
#include "hiptest/faults/kit/order.h"

static bool is_captured(ht_fill fill) {
  return fill.is_async && ht_is_capturing(fill.stream);
}

HT_WRONG_FILL(captured_fill_loses_value, "A capture records a fill with the value 0.",
              is_captured(fill), fill.value = 0)
HT_WRONG_FILL(captured_fill_loses_depth, "A capture records a 3D fill as a 2D one.",
              is_captured(fill), fill.depth = 1)
HT_FAULT_ALIAS(captured_box_fill_keeps_one_slice, captured_fill_loses_depth);

static hipError_t captured_fill_is_dropped(ht_fill fill) {
  return is_captured(fill) ? ht_fires(hipSuccess) : ht_issue_fill(fill);
}

HT_FAULT(captured_fill_is_dropped, "A capture does not record a fill.") {
  ht_hook_fills(captured_fill_is_dropped);
}

static hipError_t captured_fill_runs_at_once(ht_fill fill) {
  if (is_captured(fill)) (void)ht_issue_fill_at_once(fill);
  return ht_issue_fill(fill);
}

HT_FAULT(captured_fill_runs_at_once, "A capture records a fill, and runs it too.") {
  ht_will_bypass();
  ht_hook_fills(captured_fill_runs_at_once);
}

static hipError_t captured_2d_fill_also_runs(ht_fill fill) {
  if (fill.dimensions == 2 && ht_fill_is_in_buffer(fill) && ht_is_capturing(fill.stream))
    (void)ht_issue_fill_at_once(fill);
  return ht_issue_fill(fill);
}

HT_FAULT(captured_2d_fill_also_runs, "A captured 2D fill is recorded, and run as well.") {
  ht_will_bypass();
  ht_hook_fills(captured_2d_fill_also_runs);
}

static hipError_t refused_fill_still_writes(ht_fill fill) {
  const hipError_t status = ht_issue_fill(fill);
  if (status == hipErrorStreamCaptureImplicit) (void)ht_issue_fill_at_once(fill);
  return status;
}

HT_FAULT(refused_fill_still_writes, "A fill that a capture forbids returns its error, and runs.") {
  ht_will_bypass();
  ht_hook_fills(refused_fill_still_writes);
}

static hipError_t sync_fill_ignores_capture(ht_fill fill) {
  hipStreamCaptureStatus capturing;
  const bool is_forbidden = hipStreamIsCapturing(NULL, &capturing) == hipErrorStreamCaptureImplicit;
  return !fill.is_async && is_forbidden ? ht_issue_fill_at_once(fill) : ht_issue_fill(fill);
}

HT_FAULT(sync_fill_ignores_capture,
         "A synchronous fill runs past a capture that should refuse it.") {
  ht_will_bypass();
  ht_hook_fills(sync_fill_ignores_capture);
}
