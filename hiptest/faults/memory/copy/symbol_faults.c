// Faults of copies to and from symbols, and of queries about them.
#include "hiptest/faults/kit/fault.h"
#include "hiptest/faults/kit/order.h"
#include "hiptest/faults/kit/pointers.h"

static hipError_t read_symbol_start(void *dst, const void *symbol, size_t size, size_t offset,
                                    hipMemcpyKind kind) {
  if (offset) ht_fault_fired();
  return hipMemcpyFromSymbol(dst, symbol, size, 0, kind);
}

HT_FAULT(symbol_copy_ignores_offset, "A copy from a symbol always starts at its first byte.") {
  ht_hooks.on_hipMemcpyFromSymbol = read_symbol_start;
}

static hipError_t symbol_write_offset_rounds_down(const void *symbol, const void *src, size_t size,
                                                  size_t offset, hipMemcpyKind kind) {
  return ht_fires_on_success(size && offset % 4,
                             hipMemcpyToSymbol(symbol, src, size, offset - offset % 4, kind));
}

HT_FAULT(symbol_write_offset_rounds_down, "hipMemcpyToSymbol rounds its offset down to a word.") {
  ht_hooks.on_hipMemcpyToSymbol = symbol_write_offset_rounds_down;
}

static hipError_t symbol_read_to_device_ignores_offset(void *dst, const void *symbol, size_t size,
                                                       size_t offset, hipMemcpyKind kind) {
  const bool is_lost = size && offset && ht_residence_of(dst) == HT_IS_DEVICE;
  return ht_fires_on_success(is_lost,
                             hipMemcpyFromSymbol(dst, symbol, size, is_lost ? 0 : offset, kind));
}

HT_FAULT(symbol_read_to_device_ignores_offset,
         "hipMemcpyFromSymbol ignores its offset when it copies to the device.") {
  ht_hooks.on_hipMemcpyFromSymbol = symbol_read_to_device_ignores_offset;
}

static hipError_t captured_symbol_write_ignores_offset(const void *symbol, const void *src,
                                                       size_t size, size_t offset,
                                                       hipMemcpyKind kind, hipStream_t stream) {
  const bool is_lost = size && offset && ht_is_capturing(stream);
  return ht_fires_on_success(
      is_lost, hipMemcpyToSymbolAsync(symbol, src, size, is_lost ? 0 : offset, kind, stream));
}

HT_FAULT(captured_symbol_write_ignores_offset,
         "A captured hipMemcpyToSymbolAsync ignores its offset.") {
  ht_hooks.on_hipMemcpyToSymbolAsync = captured_symbol_write_ignores_offset;
}

static hipError_t symbol_copy_refuses_default_direction(const void *symbol, const void *src,
                                                        size_t size, size_t offset,
                                                        hipMemcpyKind kind) {
  return ht_fires_if(kind == hipMemcpyDefault) ? hipErrorInvalidMemcpyDirection
                                               : hipMemcpyToSymbol(symbol, src, size, offset, kind);
}

HT_FAULT(symbol_copy_refuses_default_direction, "hipMemcpyToSymbol refuses hipMemcpyDefault.") {
  ht_hooks.on_hipMemcpyToSymbol = symbol_copy_refuses_default_direction;
}

static hipError_t symbol_last_byte_is_refused(const void *symbol, const void *src, size_t size,
                                              size_t offset, hipMemcpyKind kind) {
  size_t whole = 0;
  const bool ends_there = src && size && offset && hipGetSymbolSize(&whole, symbol) == hipSuccess &&
                          offset + size == whole;
  return ht_fires_if(ends_there) ? hipErrorInvalidValue
                                 : hipMemcpyToSymbol(symbol, src, size, offset, kind);
}

HT_FAULT(symbol_last_byte_is_refused,
         "hipMemcpyToSymbol refuses a part that ends at the symbol's end.") {
  ht_hooks.on_hipMemcpyToSymbol = symbol_last_byte_is_refused;
}

static hipError_t symbol_bound_leaves_out_offset(void *dst, const void *symbol, size_t size,
                                                 size_t offset, hipMemcpyKind kind,
                                                 hipStream_t stream) {
  size_t whole = 0;
  const bool overruns =
      hipGetSymbolSize(&whole, symbol) == hipSuccess && size <= whole && offset > whole - size;
  return ht_excuse(overruns, hipMemcpyFromSymbolAsync(dst, symbol, size, offset, kind, stream));
}

HT_FAULT(symbol_bound_leaves_out_offset,
         "hipMemcpyFromSymbolAsync reports success when only its offset takes it past the end.") {
  ht_hooks.on_hipMemcpyFromSymbolAsync = symbol_bound_leaves_out_offset;
}

static hipError_t hide_get_symbol_size_error(size_t *size, const void *symbol) {
  return ht_excuse(true, hipGetSymbolSize(size, symbol));
}

static hipError_t hide_memcpy_to_symbol_error(const void *symbol, const void *src, size_t size,
                                              size_t offset, hipMemcpyKind kind) {
  return ht_excuse(true, hipMemcpyToSymbol(symbol, src, size, offset, kind));
}

HT_CATCH_ALL(symbol_calls_hide_errors, "A symbol call that is refused returns success.") {
  ht_hooks.on_hipGetSymbolSize = hide_get_symbol_size_error;
  ht_hooks.on_hipMemcpyToSymbol = hide_memcpy_to_symbol_error;
}

static hipError_t symbol_size_is_padded(size_t *size, const void *symbol) {
  const hipError_t status = hipGetSymbolSize(size, symbol);
  if (status == hipSuccess && size && ht_fires_if(*size % 8)) *size += 8 - *size % 8;
  return status;
}

HT_FAULT(symbol_size_is_padded, "hipGetSymbolSize rounds up to 8 bytes.") {
  ht_hooks.on_hipGetSymbolSize = symbol_size_is_padded;
}

static hipError_t host_variable_has_symbol_size(size_t *size, const void *symbol) {
  return ht_excuse(symbol, hipGetSymbolSize(size, symbol));
}

HT_FAULT(host_variable_has_symbol_size,
         "hipGetSymbolSize reports success for a variable of the host.") {
  ht_hooks.on_hipGetSymbolSize = host_variable_has_symbol_size;
}
