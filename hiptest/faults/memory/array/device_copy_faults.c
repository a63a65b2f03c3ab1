// Faults of the array copies that stay on the device, and of the Async 1D ones.
#include "hiptest/faults/kit/fault.h"
#include "hiptest/faults/kit/order.h"

static hipError_t atod_ignores_offset(hipDeviceptr_t dst, hipArray_t src, size_t x, size_t size) {
  return ht_fires_on_success(x, hipMemcpyAtoD(dst, src, 0, size));
}

HT_FAULT(atod_ignores_offset, "hipMemcpyAtoD reads from the start of the array.") {
  ht_hooks.on_hipMemcpyAtoD = atod_ignores_offset;
}

static hipError_t dtoa_divides_offset(hipArray_t dst, size_t x, hipDeviceptr_t src, size_t size) {
  return ht_fires_on_success(x, hipMemcpyDtoA(dst, x / 4, src, size));
}

HT_FAULT(dtoa_divides_offset, "hipMemcpyDtoA divides its offset by 4.") {
  ht_hooks.on_hipMemcpyDtoA = dtoa_divides_offset;
}

static hipError_t atoa_swaps_offsets(hipArray_t dst, size_t to, hipArray_t src, size_t from,
                                     size_t size) {
  return ht_fires_on_success(to != from, hipMemcpyAtoA(dst, from, src, to, size));
}

HT_FAULT(atoa_swaps_offsets, "hipMemcpyAtoA gives each array the other's offset.") {
  ht_hooks.on_hipMemcpyAtoA = atoa_swaps_offsets;
}

static hipError_t atoh_async_ignores_offset(void *dst, hipArray_t src, size_t x, size_t size,
                                            hipStream_t stream) {
  return ht_fires_on_success(x, hipMemcpyAtoHAsync(dst, src, 0, size, stream));
}

HT_FAULT(atoh_async_ignores_offset, "hipMemcpyAtoHAsync reads from the start of the array.") {
  ht_hooks.on_hipMemcpyAtoHAsync = atoh_async_ignores_offset;
}

static hipError_t htoa_async_jumps_queue(hipArray_t dst, size_t x, const void *src, size_t size,
                                         hipStream_t stream) {
  if (!ht_is_busy(stream)) return hipMemcpyHtoAAsync(dst, x, src, size, stream);
  const ht_bypass bypass = ht_bypass_begin();
  return ht_bypass_finish(bypass, hipMemcpyHtoAAsync(dst, x, src, size, bypass.stream));
}

HT_FAULT(htoa_async_jumps_queue, "hipMemcpyHtoAAsync runs ahead of its stream.") {
  ht_will_bypass();
  ht_hooks.on_hipMemcpyHtoAAsync = htoa_async_jumps_queue;
}

static hipError_t array_to_array_2d_ignores_source_row(hipArray_t dst, size_t dst_x, size_t dst_y,
                                                       hipArray_t src, size_t src_x, size_t src_y,
                                                       size_t width, size_t height,
                                                       hipMemcpyKind kind) {
  return ht_fires_on_success(
      src_y, hipMemcpy2DArrayToArray(dst, dst_x, dst_y, src, src_x, 0, width, height, kind));
}

HT_FAULT(array_to_array_2d_ignores_source_row,
         "hipMemcpy2DArrayToArray reads from the source's first row.") {
  ht_hooks.on_hipMemcpy2DArrayToArray = array_to_array_2d_ignores_source_row;
}

static hipError_t array_to_array_2d_is_clipped(hipArray_t dst, size_t dst_x, size_t dst_y,
                                               hipArray_t src, size_t src_x, size_t src_y,
                                               size_t width, size_t height, hipMemcpyKind kind) {
  const hipError_t status =
      hipMemcpy2DArrayToArray(dst, dst_x, dst_y, src, src_x, src_y, width, height, kind);
  if (status == hipSuccess || height < 2) return status;
  return ht_fires_on_success(
      true, hipMemcpy2DArrayToArray(dst, dst_x, dst_y, src, src_x, src_y, width, height - 1, kind));
}

HT_FAULT(array_to_array_2d_is_clipped,
         "hipMemcpy2DArrayToArray drops a row that lies outside the array.") {
  ht_hooks.on_hipMemcpy2DArrayToArray = array_to_array_2d_is_clipped;
}
