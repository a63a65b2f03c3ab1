// Faults of the 2D fills that count elements of 8, 16 or 32 bits.
#include "hiptest/faults/kit/fault.h"
#include "hiptest/faults/kit/order.h"

static hipError_t d2d16_fill_counts_bytes(hipDeviceptr_t dst, size_t pitch, unsigned short value,
                                          size_t width, size_t height) {
  return ht_fires_on_success(width && height, hipMemsetD2D16(dst, pitch, value, width / 2, height));
}

HT_FAULT(d2d16_fill_counts_bytes, "hipMemsetD2D16 takes its width to be in bytes.") {
  ht_hooks.on_hipMemsetD2D16 = d2d16_fill_counts_bytes;
}

static hipError_t d2d32_fill_ignores_pitch(hipDeviceptr_t dst, size_t pitch, unsigned value,
                                           size_t width, size_t height) {
  const bool has_gaps = height > 1 && pitch > 4 * width;
  return ht_fires_on_success(
      has_gaps, hipMemsetD2D32(dst, has_gaps ? 4 * width : pitch, value, width, height));
}

HT_FAULT(d2d32_fill_ignores_pitch, "hipMemsetD2D32 writes its rows with no gaps.") {
  ht_hooks.on_hipMemsetD2D32 = d2d32_fill_ignores_pitch;
}

static hipError_t d2d32_fill_loses_sign_bit(hipDeviceptr_t dst, size_t pitch, unsigned value,
                                            size_t width, size_t height) {
  return ht_fires_on_success(value > INT32_MAX,
                             hipMemsetD2D32(dst, pitch, value & INT32_MAX, width, height));
}

HT_FAULT(d2d32_fill_loses_sign_bit, "hipMemsetD2D32 clears the top bit of its value.") {
  ht_hooks.on_hipMemsetD2D32 = d2d32_fill_loses_sign_bit;
}

static hipError_t captured_d2d32_fill_writes_bytes(hipDeviceptr_t dst, size_t pitch, unsigned value,
                                                   size_t width, size_t height,
                                                   hipStream_t stream) {
  return ht_fires_if(ht_is_capturing(stream))
             ? hipMemset2DAsync((void *)dst, pitch, (int)value, width, height, stream)
             : hipMemsetD2D32Async(dst, pitch, value, width, height, stream);
}

HT_FAULT(captured_d2d32_fill_writes_bytes,
         "A capture turns hipMemsetD2D32Async into a fill of bytes.") {
  ht_hooks.on_hipMemsetD2D32Async = captured_d2d32_fill_writes_bytes;
}

static hipError_t d2d8_async_fill_ignores_stream(hipDeviceptr_t dst, size_t pitch,
                                                 unsigned char value, size_t width, size_t height,
                                                 hipStream_t stream) {
  if (!ht_is_busy(stream)) return hipMemsetD2D8Async(dst, pitch, value, width, height, stream);
  const ht_bypass bypass = ht_bypass_begin();
  return ht_bypass_finish(bypass,
                          hipMemsetD2D8Async(dst, pitch, value, width, height, bypass.stream));
}

HT_FAULT(d2d8_async_fill_ignores_stream, "hipMemsetD2D8Async runs ahead of its stream.") {
  ht_will_bypass();
  ht_hooks.on_hipMemsetD2D8Async = d2d8_async_fill_ignores_stream;
}

static hipError_t d2d16_pitch_is_checked_in_elements(hipDeviceptr_t dst, size_t pitch,
                                                     unsigned short value, size_t width,
                                                     size_t height) {
  return ht_excuse(dst && pitch >= width, hipMemsetD2D16(dst, pitch, value, width, height));
}

HT_FAULT(d2d16_pitch_is_checked_in_elements,
         "hipMemsetD2D16 accepts a pitch that is below its width in bytes.") {
  ht_hooks.on_hipMemsetD2D16 = d2d16_pitch_is_checked_in_elements;
}
