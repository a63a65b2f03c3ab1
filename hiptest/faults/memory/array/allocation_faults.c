// Arrays that are made or described wrongly.
#include "hiptest/faults/kit/fault.h"

static hipError_t make_unsigned(hipArray_t *array, const hipChannelFormatDesc *format, size_t width,
                                size_t height, unsigned flags) {
  if (!format || format->f != hipChannelFormatKindSigned)
    return hipMallocArray(array, format, width, height, flags);
  hipChannelFormatDesc wrong = *format;
  wrong.f = hipChannelFormatKindUnsigned;
  return ht_fires(hipMallocArray(array, &wrong, width, height, flags));
}

HT_FAULT(array_format_loses_sign, "An array of signed integers is made unsigned.") {
  ht_hooks.on_hipMallocArray = make_unsigned;
}

static hipError_t make_plain(hipArray_t *array, const hipChannelFormatDesc *format, size_t width,
                             size_t height, unsigned flags) {
  if (flags) ht_fault_fired();
  return hipMallocArray(array, format, width, height, hipArrayDefault);
}

HT_FAULT(array_loses_flags, "hipMallocArray ignores its flags.") {
  ht_hooks.on_hipMallocArray = make_plain;
}

static hipError_t array_of_three_channels_gets_four(hipArray_t *array,
                                                    const hipChannelFormatDesc *format,
                                                    size_t width, size_t height, unsigned flags) {
  if (!format || !format->z || format->w)
    return hipMallocArray(array, format, width, height, flags);
  hipChannelFormatDesc padded = *format;
  padded.w = padded.z;
  return ht_fires_on_success(true, hipMallocArray(array, &padded, width, height, flags));
}

HT_FAULT(array_of_three_channels_gets_four,
         "hipMallocArray pads three channels to four, where an error is due.") {
  ht_hooks.on_hipMallocArray = array_of_three_channels_gets_four;
}

static hipError_t channel_query_loses_sign(hipChannelFormatDesc *format, hipArray_t array) {
  const hipError_t status = hipGetChannelDesc(format, array);
  if (ht_fires_if(status == hipSuccess && format->f == hipChannelFormatKindSigned))
    format->f = hipChannelFormatKindUnsigned;
  return status;
}

HT_FAULT(channel_query_loses_sign, "hipGetChannelDesc calls signed channels unsigned.") {
  ht_hooks.on_hipGetChannelDesc = channel_query_loses_sign;
}

static hipError_t hide_get_channel_desc_error(hipChannelFormatDesc *format, hipArray_t array) {
  return ht_excuse(true, hipGetChannelDesc(format, array));
}

static hipError_t hide_memcpy_htoa_error(hipArray_t dst, size_t x, const void *src, size_t size) {
  return ht_excuse(true, hipMemcpyHtoA(dst, x, src, size));
}

HT_CATCH_ALL(array_calls_hide_errors, "An array call that is refused returns success.") {
  ht_hooks.on_hipGetChannelDesc = hide_get_channel_desc_error;
  ht_hooks.on_hipMemcpyHtoA = hide_memcpy_htoa_error;
}

static hipError_t null_array_has_channels(hipChannelFormatDesc *format, hipArray_t array) {
  return ht_excuse(!array, hipGetChannelDesc(format, array));
}

HT_FAULT(null_array_has_channels, "hipGetChannelDesc reports success for a null array.") {
  ht_hooks.on_hipGetChannelDesc = null_array_has_channels;
}
