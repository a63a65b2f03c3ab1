// Faults of the fills that count elements of 8, 16 or 32 bits.
#include "hiptest/faults/kit/fault.h"
#include "hiptest/faults/kit/order.h"
#include "hiptest/faults/kit/pointers.h"

static hipError_t d8_fill_at_once(hipDeviceptr_t dst, unsigned char value, size_t count,
                                  hipStream_t stream) {
  if (!count || !ht_is_busy(stream)) return hipMemsetD8Async(dst, value, count, stream);
  const ht_bypass bypass = ht_bypass_begin();
  return ht_bypass_finish(bypass, hipMemsetD8Async(dst, value, count, bypass.stream));
}

HT_FAULT(d8_async_fill_ignores_stream, "hipMemsetD8Async runs ahead of its stream.") {
  ht_will_bypass();
  ht_hooks.on_hipMemsetD8Async = d8_fill_at_once;
}

static hipError_t fill_half(hipDeviceptr_t dst, unsigned short value, size_t count) {
  return ht_fires(hipMemsetD16(dst, value, count / 2));
}

HT_FAULT(d16_fill_counts_bytes, "A 16-bit fill takes its count to be in bytes.") {
  ht_hooks.on_hipMemsetD16 = fill_half;
}

static hipError_t d16_fill_repeats_low_byte(hipDeviceptr_t dst, unsigned short value,
                                            size_t count) {
  const unsigned short repeated = (value & 0xff) * 0x101;
  return ht_fires_on_success(count && repeated != value, hipMemsetD16(dst, repeated, count));
}

HT_FAULT(d16_fill_repeats_low_byte, "hipMemsetD16 writes its low byte to both halves.") {
  ht_hooks.on_hipMemsetD16 = d16_fill_repeats_low_byte;
}

static hipError_t d16_async_fill_drops_odd_element(hipDeviceptr_t dst, unsigned short value,
                                                   size_t count, hipStream_t stream) {
  const size_t lost = count > 1 ? count % 2 : 0;
  return ht_fires_on_success(lost, hipMemsetD16Async(dst, value, count - lost, stream));
}

HT_FAULT(d16_async_fill_drops_odd_element,
         "hipMemsetD16Async writes pairs, and omits an odd element.") {
  ht_hooks.on_hipMemsetD16Async = d16_async_fill_drops_odd_element;
}

static hipError_t d16_fill_off_word_swaps_bytes(hipDeviceptr_t dst, unsigned short value,
                                                size_t count) {
  const unsigned short written =
      ht_misalignment(ht_bytes_at(dst), 4) == 2 ? __builtin_bswap16(value) : value;
  return ht_fires_on_success(count && written != value, hipMemsetD16(dst, written, count));
}

HT_FAULT(d16_fill_off_word_swaps_bytes, "hipMemsetD16 swaps its bytes when it starts mid-word.") {
  ht_hooks.on_hipMemsetD16 = d16_fill_off_word_swaps_bytes;
}

static hipError_t d32_equal_halves_become_bytes(hipDeviceptr_t dst, int value, size_t count) {
  const uint32_t bits = value;
  const uint32_t written = bits >> 16 == (bits & 0xffff) ? (bits & 0xff) * 0x01010101U : bits;
  return ht_fires_on_success(count && written != bits, hipMemsetD32(dst, (int)written, count));
}

HT_FAULT(d32_equal_halves_become_bytes,
         "hipMemsetD32 takes a value with equal halves for one byte repeated.") {
  ht_hooks.on_hipMemsetD32 = d32_equal_halves_become_bytes;
}

static hipError_t captured_d32_fill_counts_bytes(hipDeviceptr_t dst, int value, size_t count,
                                                 hipStream_t stream) {
  const size_t written = count >= 4 && ht_is_capturing(stream) ? count / 4 : count;
  return ht_fires_on_success(written != count, hipMemsetD32Async(dst, value, written, stream));
}

HT_FAULT(captured_d32_fill_counts_bytes,
         "A captured hipMemsetD32Async takes its count for bytes.") {
  ht_hooks.on_hipMemsetD32Async = captured_d32_fill_counts_bytes;
}

static hipError_t d32_async_fill_loses_sign_bit(hipDeviceptr_t dst, int value, size_t count,
                                                hipStream_t stream) {
  return ht_fires_on_success(count && value < 0,
                             hipMemsetD32Async(dst, value & INT32_MAX, count, stream));
}

HT_FAULT(d32_async_fill_loses_sign_bit, "hipMemsetD32Async clears the top bit of its value.") {
  ht_hooks.on_hipMemsetD32Async = d32_async_fill_loses_sign_bit;
}
