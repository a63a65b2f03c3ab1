// Faults of copies to and from arrays.
#include "hiptest/faults/kit/fault.h"
#include "hiptest/faults/kit/order.h"
#include "hiptest/faults/kit/pointers.h"

static hipError_t array_write_of_one_row_ignores_y(hipArray_t dst, size_t x, size_t y,
                                                   const void *src, size_t pitch, size_t width,
                                                   size_t height, hipMemcpyKind kind) {
  const bool is_lost = y && width && height == 1;
  return ht_fires_on_success(
      is_lost, hipMemcpy2DToArray(dst, x, is_lost ? 0 : y, src, pitch, width, height, kind));
}

HT_FAULT(array_write_of_one_row_ignores_y, "hipMemcpy2DToArray writes a single row to row 0.") {
  ht_hooks.on_hipMemcpy2DToArray = array_write_of_one_row_ignores_y;
}

static hipError_t array_write_from_device_ignores_pitch(hipArray_t dst, size_t x, size_t y,
                                                        const void *src, size_t pitch, size_t width,
                                                        size_t height, hipMemcpyKind kind,
                                                        hipStream_t stream) {
  const bool is_packed =
      width && height > 1 && pitch > width && ht_residence_of(src) == HT_IS_DEVICE;
  return ht_fires_on_success(
      is_packed, hipMemcpy2DToArrayAsync(dst, x, y, src, is_packed ? width : pitch, width, height,
                                         kind, stream));
}

HT_FAULT(array_write_from_device_ignores_pitch,
         "hipMemcpy2DToArrayAsync reads device rows as if packed.") {
  ht_hooks.on_hipMemcpy2DToArrayAsync = array_write_from_device_ignores_pitch;
}

static size_t element_size(hipArray_t array) {
  hipChannelFormatDesc format = {0};
  if (!array || hipGetChannelDesc(&format, array) != hipSuccess) return 1;
  return (format.x + format.y + format.z + format.w) / 8;
}

static hipError_t wide_element_array_read_ignores_x(void *dst, size_t pitch, hipArray_t src,
                                                    size_t x, size_t y, size_t width, size_t height,
                                                    hipMemcpyKind kind) {
  const bool is_lost = x && width && height && element_size(src) == 16;
  return ht_fires_on_success(
      is_lost, hipMemcpy2DFromArray(dst, pitch, src, is_lost ? 0 : x, y, width, height, kind));
}

HT_FAULT(wide_element_array_read_ignores_x,
         "hipMemcpy2DFromArray ignores x for 16-byte elements.") {
  ht_hooks.on_hipMemcpy2DFromArray = wide_element_array_read_ignores_x;
}

static hipError_t read_array_at_once(void *dst, size_t pitch, hipArray_t src, size_t x, size_t y,
                                     size_t width, size_t height, hipMemcpyKind kind,
                                     hipStream_t stream) {
  if (!width || !height || !ht_is_busy(stream))
    return hipMemcpy2DFromArrayAsync(dst, pitch, src, x, y, width, height, kind, stream);
  const ht_bypass bypass = ht_bypass_begin();
  return ht_bypass_finish(
      bypass, hipMemcpy2DFromArrayAsync(dst, pitch, src, x, y, width, height, kind, bypass.stream));
}

HT_FAULT(async_array_read_jumps_queue, "hipMemcpy2DFromArrayAsync runs ahead of its stream.") {
  ht_will_bypass();
  ht_hooks.on_hipMemcpy2DFromArrayAsync = read_array_at_once;
}

static hipError_t array_read_past_last_row_succeeds(void *dst, size_t pitch, hipArray_t src,
                                                    size_t x, size_t y, size_t width, size_t height,
                                                    hipMemcpyKind kind) {
  return ht_excuse(y && dst && src && width <= pitch,
                   hipMemcpy2DFromArray(dst, pitch, src, x, y, width, height, kind));
}

HT_FAULT(array_read_past_last_row_succeeds,
         "hipMemcpy2DFromArray reports success when y takes it past the end.") {
  ht_hooks.on_hipMemcpy2DFromArray = array_read_past_last_row_succeeds;
}

static hipError_t linear_array_write_ignores_row(hipArray_t dst, size_t x, size_t y,
                                                 const void *src, size_t size, hipMemcpyKind kind) {
  return ht_fires_on_success(y && size, hipMemcpyToArray(dst, x, 0, src, size, kind));
}

HT_FAULT(linear_array_write_ignores_row, "hipMemcpyToArray ignores its row.") {
  ht_hooks.on_hipMemcpyToArray = linear_array_write_ignores_row;
}

static hipError_t atoh_ignores_offset(void *dst, hipArray_t src, size_t x, size_t size) {
  return ht_fires_on_success(x && size, hipMemcpyAtoH(dst, src, 0, size));
}

HT_FAULT(atoh_ignores_offset, "hipMemcpyAtoH reads from the array's start.") {
  ht_hooks.on_hipMemcpyAtoH = atoh_ignores_offset;
}

static hipError_t htoa_divides_offset_twice(hipArray_t dst, size_t x, const void *src,
                                            size_t size) {
  const size_t element = element_size(dst);
  const size_t wrong = x / element / element * element;
  return ht_fires_on_success(size && wrong != x, hipMemcpyHtoA(dst, wrong, src, size));
}

HT_FAULT(htoa_divides_offset_twice, "hipMemcpyHtoA turns its byte offset into elements twice.") {
  ht_hooks.on_hipMemcpyHtoA = htoa_divides_offset_twice;
}

static hipError_t copy_to_corner(const hipMemcpy3DParms *copy) {
  if (!copy || !copy->dstArray || !copy->dstPos.x) return hipMemcpy3D(copy);
  hipMemcpy3DParms wrong = *copy;
  wrong.dstPos.x = 0;
  return ht_fires(hipMemcpy3D(&wrong));
}

HT_FAULT(array_copy_ignores_position, "A 3D copy to an array starts at the first column.") {
  ht_hooks.on_hipMemcpy3D = copy_to_corner;
}

static hipError_t array_to_array_ignores_source_position(const hipMemcpy3DParms *copy) {
  if (!copy || !copy->srcArray || !copy->dstArray) return hipMemcpy3D(copy);
  hipMemcpy3DParms wrong = *copy;
  wrong.srcPos = make_hipPos(0, 0, 0);
  return ht_fires_on_success(copy->srcPos.x || copy->srcPos.y || copy->srcPos.z,
                             hipMemcpy3D(&wrong));
}

HT_FAULT(array_to_array_ignores_source_position,
         "hipMemcpy3D between arrays reads from the source's origin.") {
  ht_hooks.on_hipMemcpy3D = array_to_array_ignores_source_position;
}

static hipError_t array_box_width_counts_bytes(const hipMemcpy3DParms *copy, hipStream_t stream) {
  if (!copy || !copy->dstArray) return hipMemcpy3DAsync(copy, stream);
  hipMemcpy3DParms wrong = *copy;
  wrong.extent.width /= element_size(copy->dstArray);
  return ht_fires_on_success(wrong.extent.width != copy->extent.width,
                             hipMemcpy3DAsync(&wrong, stream));
}

HT_FAULT(array_box_width_counts_bytes, "hipMemcpy3DAsync to an array takes its width for bytes.") {
  ht_hooks.on_hipMemcpy3DAsync = array_box_width_counts_bytes;
}

static hipError_t param2d_async_ignores_array_x(const hip_Memcpy2D *copy, hipStream_t stream) {
  if (!copy || !copy->dstArray) return hipMemcpyParam2DAsync(copy, stream);
  hip_Memcpy2D wrong = *copy;
  wrong.dstXInBytes = 0;
  return ht_fires_on_success(copy->dstXInBytes && copy->Height && copy->WidthInBytes,
                             hipMemcpyParam2DAsync(&wrong, stream));
}

HT_FAULT(param2d_async_ignores_array_x, "hipMemcpyParam2DAsync ignores dstXInBytes for an array.") {
  ht_hooks.on_hipMemcpyParam2DAsync = param2d_async_ignores_array_x;
}

static hipError_t source_array_overrules_pointer(const hipMemcpy3DParms *copy) {
  if (!copy || !ht_fires_if(copy->srcArray && copy->srcPtr.ptr)) return hipMemcpy3D(copy);
  hipMemcpy3DParms wrong = *copy;
  wrong.srcPtr = (hipPitchedPtr){0};
  return hipMemcpy3D(&wrong);
}

HT_FAULT(source_array_overrules_pointer,
         "hipMemcpy3D takes the array when its source is both an array and a pointer.") {
  ht_hooks.on_hipMemcpy3D = source_array_overrules_pointer;
}
