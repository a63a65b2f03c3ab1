// Faults of the _spt forms.
#include "hiptest/faults/kit/order.h"

static hipError_t plain_copy(void *dst, size_t dst_pitch, const void *src, size_t src_pitch,
                             size_t width, size_t height, hipMemcpyKind kind) {
  return ht_fires_on_success(true,
                             hipMemcpy2D(dst, dst_pitch, src, src_pitch, width, height, kind));
}

static hipError_t plain_array_write(hipArray_t dst, size_t x, size_t y, const void *src,
                                    size_t pitch, size_t width, size_t height, hipMemcpyKind kind) {
  return ht_fires_on_success(true, hipMemcpy2DToArray(dst, x, y, src, pitch, width, height, kind));
}

HT_FAULT(spt_2d_copy_uses_null_stream,
         "The blocking 2D copies' _spt forms are their plain forms.") {
  ht_hooks.on_hipMemcpy2D_spt = plain_copy;
  ht_hooks.on_hipMemcpy2DToArray_spt = plain_array_write;
}

static hipError_t fill_takes_null(void *dst, int value, size_t size) {
  return ht_excuse(!dst, hipMemset_spt(dst, value, size));
}

HT_FAULT(spt_fill_takes_null, "hipMemset_spt succeeds with a null pointer.") {
  ht_hooks.on_hipMemset_spt = fill_takes_null;
}

static hipError_t launch_at_once(const void *kernel, dim3 grid, dim3 block, void **arguments,
                                 size_t shared, hipStream_t stream) {
  if (stream || !ht_is_busy(hipStreamPerThread))
    return hipLaunchKernel_spt(kernel, grid, block, arguments, shared, stream);
  const ht_bypass bypass = ht_bypass_begin();
  return ht_bypass_finish(bypass,
                          hipLaunchKernel(kernel, grid, block, arguments, shared, bypass.stream));
}

HT_FAULT(spt_launch_jumps_queue, "hipLaunchKernel_spt takes a null stream for a new one.") {
  ht_will_bypass();
  ht_hooks.on_hipLaunchKernel_spt = launch_at_once;
}

static hipError_t record_in_own(hipEvent_t event, hipStream_t stream) {
  return ht_fires_on_success(stream, hipEventRecord_spt(event, NULL));
}

HT_FAULT(spt_record_ignores_stream, "hipEventRecord_spt always uses the thread's own stream.") {
  ht_hooks.on_hipEventRecord_spt = record_in_own;
}

static hipError_t flags_of_own(hipStream_t stream, unsigned *flags) {
  return ht_fires_on_success(stream, hipStreamGetFlags_spt(NULL, flags));
}

HT_FAULT(spt_flags_ignore_stream,
         "hipStreamGetFlags_spt always answers for the thread's own stream.") {
  ht_hooks.on_hipStreamGetFlags_spt = flags_of_own;
}

static hipError_t plain_query(hipStream_t stream) {
  ht_fires_if(!stream);
  return hipStreamQuery(stream);
}

HT_FAULT(spt_query_asks_null_stream, "hipStreamQuery_spt is its plain form.") {
  ht_hooks.on_hipStreamQuery_spt = plain_query;
}

static hipError_t plain_begin(hipStream_t stream, hipStreamCaptureMode mode) {
  ht_fires_if(!stream);
  return hipStreamBeginCapture(stream, mode);
}

HT_FAULT(spt_capture_uses_null_stream, "hipStreamBeginCapture_spt is its plain form.") {
  ht_hooks.on_hipStreamBeginCapture_spt = plain_begin;
}
