// Copies that return a wrong status.
#include "hiptest/faults/kit/copy.h"
#include "hiptest/faults/kit/fault.h"

static hipError_t refuse_empty_copy(ht_copy copy) {
  return copy.width && copy.height && copy.depth ? ht_issue_copy(copy)
                                                 : ht_fires(hipErrorInvalidValue);
}

HT_FAULT(empty_copy_is_refused, "A copy of no bytes is an error.") {
  ht_hook_copies(refuse_empty_copy);
}

static hipError_t device_2d_copy_is_refused(ht_copy copy) {
  const bool is_refused = copy.dimensions == 2 && copy.kind == hipMemcpyDeviceToDevice &&
                          ht_copy_is_in_buffers(copy) && copy.width < copy.dst.pitch &&
                          copy.width < copy.src.pitch;
  return ht_fires_if(is_refused) ? hipErrorInvalidValue : ht_issue_copy(copy);
}

HT_FAULT(device_2d_copy_is_refused, "A 2D copy between device buffers fails.") {
  ht_hook_copies(device_2d_copy_is_refused);
}

static hipError_t hide_memcpy_3d_error(const hipMemcpy3DParms *copy) {
  return ht_excuse(true, hipMemcpy3D(copy));
}

HT_CATCH_ALL(copy_hides_error, "A 3D copy that is refused returns success.") {
  ht_hooks.on_hipMemcpy3D = hide_memcpy_3d_error;
}

static hipError_t narrow_source_pitch_succeeds(ht_copy copy) {
  return ht_excuse(
      copy.dimensions == 2 && copy.width > copy.src.pitch && copy.width <= copy.dst.pitch,
      ht_issue_copy(copy));
}

HT_FAULT(narrow_source_pitch_succeeds,
         "A 2D copy checks its width against the destination's pitch only.") {
  ht_hook_copies(narrow_source_pitch_succeeds);
}

static hipError_t failed_copy_leaves_no_last_error(ht_copy copy) {
  const hipError_t status = ht_issue_copy(copy);
  if (status != hipSuccess) ht_fires_if(hipGetLastError() != hipSuccess);
  return status;
}

HT_FAULT(failed_copy_leaves_no_last_error, "A copy that fails does not set the last error.") {
  ht_hook_copies(failed_copy_leaves_no_last_error);
}

static hipError_t null_3d_copy_succeeds(const hipMemcpy3DParms *copy, hipStream_t stream) {
  return ht_excuse(!copy, hipMemcpy3DAsync(copy, stream));
}

HT_FAULT(null_3d_copy_succeeds, "hipMemcpy3DAsync takes a null description for an empty copy.") {
  ht_hooks.on_hipMemcpy3DAsync = null_3d_copy_succeeds;
}
