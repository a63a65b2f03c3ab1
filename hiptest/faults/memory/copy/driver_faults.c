// Faults of the driver-style copies.
#include "hiptest/faults/kit/fault.h"
#include "hiptest/faults/kit/order.h"
#include "hiptest/faults/kit/pointers.h"

static hipError_t htod_odd_size_loses_byte(hipDeviceptr_t dst, void *src, size_t size) {
  const size_t lost = size > 4 * KIB ? size % 2 : 0;
  return ht_fires_on_success(lost, hipMemcpyHtoD(dst, src, size - lost));
}

HT_FAULT(htod_odd_size_loses_byte, "hipMemcpyHtoD of an odd size above 4 KiB is a byte short.") {
  ht_hooks.on_hipMemcpyHtoD = htod_odd_size_loses_byte;
}

static hipError_t dtoh_async_aligns_source_down(void *dst, hipDeviceptr_t src, size_t size,
                                                hipStream_t stream) {
  const char *asked = ht_bytes_at(src);
  const char *aligned = asked - (uintptr_t)asked % 4;
  if (!ht_extent_holds(asked, aligned, size)) aligned = asked;
  return ht_fires_on_success(size && aligned != asked,
                             hipMemcpyDtoHAsync(dst, ht_address_of(aligned), size, stream));
}

HT_FAULT(dtoh_async_aligns_source_down, "hipMemcpyDtoHAsync rounds its source down to a word.") {
  ht_hooks.on_hipMemcpyDtoHAsync = dtoh_async_aligns_source_down;
}

static hipError_t dtod_stops_at_1_mib(hipDeviceptr_t dst, hipDeviceptr_t src, size_t size) {
  const bool is_cut = size > MIB && ht_extent_holds(ht_bytes_at(dst), ht_bytes_at(dst), size);
  return ht_fires_on_success(is_cut, hipMemcpyDtoD(dst, src, is_cut ? MIB : size));
}

HT_FAULT(dtod_stops_at_1_mib, "hipMemcpyDtoD copies its first 1 MiB only.") {
  ht_hooks.on_hipMemcpyDtoD = dtod_stops_at_1_mib;
}

static hipError_t dtod_outside_capture(hipDeviceptr_t dst, hipDeviceptr_t src, size_t size,
                                       hipStream_t stream) {
  if (!size || !ht_is_capturing(stream)) return hipMemcpyDtoDAsync(dst, src, size, stream);
  const ht_bypass bypass = ht_bypass_begin();
  return ht_bypass_finish(bypass, hipMemcpyDtoDAsync(dst, src, size, bypass.stream));
}

HT_FAULT(dtod_async_escapes_capture, "hipMemcpyDtoDAsync runs at once on a capturing stream.") {
  ht_will_bypass();
  ht_hooks.on_hipMemcpyDtoDAsync = dtod_outside_capture;
}

static hipError_t drop_driver_copy(const hip_Memcpy2D *copy) {
  (void)copy;
  return ht_fires(hipSuccess);
}

HT_CATCH_ALL(driver_copy_is_dropped, "A driver-style 2D copy succeeds and does nothing.") {
  ht_hooks.on_hipMemcpyParam2D = drop_driver_copy;
}

static hipError_t param2d_ignores_source_row(const hip_Memcpy2D *copy) {
  if (!copy) return hipMemcpyParam2D(copy);
  hip_Memcpy2D wrong = *copy;
  wrong.srcY = 0;
  return ht_fires_on_success(copy->srcY && copy->Height && copy->WidthInBytes,
                             hipMemcpyParam2D(&wrong));
}

HT_FAULT(param2d_ignores_source_row, "hipMemcpyParam2D ignores srcY.") {
  ht_hooks.on_hipMemcpyParam2D = param2d_ignores_source_row;
}

static hipError_t driver_3d_ignores_source_height(const HIP_MEMCPY3D *copy) {
  if (!copy || copy->srcArray || copy->Depth < 2 || copy->srcHeight <= copy->srcY + copy->Height)
    return hipDrvMemcpy3D(copy);
  HIP_MEMCPY3D wrong = *copy;
  wrong.srcHeight = copy->srcY + copy->Height;
  return ht_fires_on_success(copy->Height && copy->WidthInBytes, hipDrvMemcpy3D(&wrong));
}

HT_FAULT(driver_3d_ignores_source_height,
         "hipDrvMemcpy3D steps between source slices by the copy's height.") {
  ht_hooks.on_hipDrvMemcpy3D = driver_3d_ignores_source_height;
}

static hipError_t driver_3d_async_ignores_dst_z(const HIP_MEMCPY3D *copy, hipStream_t stream) {
  if (!copy) return hipDrvMemcpy3DAsync(copy, stream);
  HIP_MEMCPY3D wrong = *copy;
  wrong.dstZ = 0;
  return ht_fires_on_success(copy->dstZ && copy->Depth && copy->Height && copy->WidthInBytes,
                             hipDrvMemcpy3DAsync(&wrong, stream));
}

HT_FAULT(driver_3d_async_ignores_dst_z, "hipDrvMemcpy3DAsync ignores dstZ.") {
  ht_hooks.on_hipDrvMemcpy3DAsync = driver_3d_async_ignores_dst_z;
}

static hipError_t unified_source_is_refused(const hip_Memcpy2D *copy) {
  return ht_fires_if(copy && copy->srcMemoryType == HT_MEMORY_TYPE(Unified, UNIFIED))
             ? hipErrorInvalidValue
             : hipMemcpyParam2D(copy);
}

HT_FAULT(unified_source_is_refused,
         "hipMemcpyParam2D does not know hipMemoryTypeUnified as a source.") {
  ht_hooks.on_hipMemcpyParam2D = unified_source_is_refused;
}
