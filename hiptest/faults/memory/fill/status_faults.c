// Fills that return a wrong status.
#include "hiptest/faults/kit/fault.h"
#include "hiptest/faults/kit/fill.h"

static hipError_t fill_reports_error(ht_fill fill) {
  const hipError_t status = ht_issue_fill(fill);
  if (status != hipSuccess) return status;
  ht_fault_fired();
  return hipErrorInvalidValue;
}

HT_CATCH_ALL(fill_reports_error, "A fill does its work and returns an error.") {
  ht_hook_fills(fill_reports_error);
}

static hipError_t refuse_empty_fill(ht_fill fill) {
  return fill.width && fill.height && fill.depth ? ht_issue_fill(fill)
                                                 : ht_fires(hipErrorInvalidValue);
}

HT_FAULT(empty_fill_is_refused, "A fill of no bytes is an error.") {
  ht_hook_fills(refuse_empty_fill);
}

static hipError_t empty_async_fill_is_refused(ht_fill fill) {
  const hipError_t status = ht_issue_fill(fill);
  return fill.is_async && !fill.width ? ht_misreport(status, hipSuccess, hipErrorInvalidValue)
                                      : status;
}

HT_FAULT(empty_async_fill_is_refused, "An async fill of no bytes is an error.") {
  ht_hook_fills(empty_async_fill_is_refused);
}

static hipError_t fill_hides_error(ht_fill fill) {
  return ht_excuse(true, ht_issue_fill(fill));
}

HT_CATCH_ALL(fill_hides_error, "A fill that is refused returns success.") {
  ht_hook_fills(fill_hides_error);
}

static hipError_t fill_wider_than_pitch_succeeds(ht_fill fill) {
  return ht_excuse(fill.dimensions == 2 && fill.width > fill.pitch, ht_issue_fill(fill));
}

HT_FAULT(fill_wider_than_pitch_succeeds,
         "A 2D fill that is wider than its pitch reports success.") {
  ht_hook_fills(fill_wider_than_pitch_succeeds);
}

static hipError_t fill_needs_last_padding(ht_fill fill) {
  const bool lacks_padding = fill.dimensions > 1 && ht_fill_is_in_buffer(fill) &&
                             !ht_extent_holds(fill.dst, fill.dst, fill.pitch * fill.height);
  return ht_fires_if(lacks_padding) ? hipErrorInvalidValue : ht_issue_fill(fill);
}

HT_FAULT(fill_needs_last_padding,
         "A pitched fill is refused unless the allocation holds its last row's padding.") {
  ht_hook_fills(fill_needs_last_padding);
}
