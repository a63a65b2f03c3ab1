#include "hiptest/language/small/small_float_headers.h"

#include "hiptest/common/bits.h"
#include "hiptest/language/small/small_float_kernels.h"

namespace {

#ifdef SMALL
template <typename Pair>
__host__ __device__ Pair narrow_pair(small_operands in) {
  return ht_from_bits<Pair>(in.lanes[0] | in.lanes[1] << 16);
}

// Defines `name`, which calls the functions of one width. `...` follows the value in each call.
#define CONVERSIONS(name, ...)                                                                    \
  __host__ __device__ uint64_t name(small_conversion how, SMALL(name##_interpretation_t) kind,    \
                                    small_operands in) {                                          \
    const uint64_t low = in.lanes[0], high = in.lanes[1];                                         \
    const bool is_pair = how.form == AS_PAIR;                                                     \
    if (how.widens) {                                                                             \
      return is_pair ? ht_to_bits(SMALL(cvt_##name##x2_to_halfraw2)(low, kind))                   \
                     : ht_to_bits(SMALL(cvt_##name##_to_halfraw)(low, kind));                     \
    }                                                                                             \
    switch (how.wide) {                                                                           \
      case WIDE_FLOAT: {                                                                          \
        const float2 both = make_float2(ht_from_bits<float>(low), ht_from_bits<float>(high));     \
        return is_pair ? SMALL(cvt_float2_to_##name##x2)(both, __VA_ARGS__)                       \
                       : SMALL(cvt_float_to_##name)(both.x, __VA_ARGS__);                         \
      }                                                                                           \
      case WIDE_DOUBLE: {                                                                         \
        const double2 both = make_double2(ht_from_bits<double>(low), ht_from_bits<double>(high)); \
        return is_pair ? SMALL(cvt_double2_to_##name##x2)(both, __VA_ARGS__)                      \
                       : SMALL(cvt_double_to_##name)(both.x, __VA_ARGS__);                        \
      }                                                                                           \
      case WIDE_HALF:                                                                             \
        return is_pair                                                                            \
                   ? SMALL(cvt_halfraw2_to_##name##x2)(narrow_pair<__half2_raw>(in), __VA_ARGS__) \
                   : SMALL(cvt_halfraw_to_##name)(ht_from_bits<__half_raw>(low), __VA_ARGS__);    \
      default:                                                                                    \
        return is_pair ? SMALL(cvt_bfloat16raw2_to_##name##x2)(                                   \
                             narrow_pair<SMALL(bfloat162_raw)>(in), __VA_ARGS__)                  \
                       : SMALL(cvt_bfloat16raw_to_##name)(ht_from_bits<SMALL(bfloat16_raw)>(low), \
                                                          __VA_ARGS__);                           \
    }                                                                                             \
  }

CONVERSIONS(fp8, how.saturates ? SMALL_CONSTANT(SATFINITE) : SMALL_CONSTANT(NOSAT), kind)
#if HAS_FP6_AND_FP4
CONVERSIONS(fp6, kind, TO_NEAREST)
CONVERSIONS(fp4, kind, TO_NEAREST)
#endif

template <typename Class>
__host__ __device__ uint64_t through_class(bool widens, uint64_t bits) {
  if (!widens) return Class(ht_from_bits<float>(bits)).__x;
  return ht_to_bits(static_cast<float>(ht_from_bits<Class>(bits)));
}
#endif

#define FORMAT(format, width, class_name)                                                   \
  case format:                                                                              \
    return how.form == AS_CLASS ? through_class<SMALL(class_name)>(how.widens, in.lanes[0]) \
                                : width(how, SMALL_CONSTANT(format), in);

// An AMD architecture with fp8 instructions has only the formats that those know.
__host__ __device__ uint64_t convert(small_conversion how, [[maybe_unused]] small_operands in) {
  switch (how.format) {
#if HIP_FP8_TYPE_OCP
    FORMAT(E4M3, fp8, fp8_e4m3)
    FORMAT(E5M2, fp8, fp8_e5m2)
#endif
#if HIP_FP8_TYPE_FNUZ
    FORMAT(E4M3_FNUZ, fp8, fp8_e4m3_fnuz)
    FORMAT(E5M2_FNUZ, fp8, fp8_e5m2_fnuz)
#endif
#if HAS_FP6_AND_FP4
    FORMAT(E2M3, fp6, fp6_e2m3)
    FORMAT(E3M2, fp6, fp6_e3m2)
    FORMAT(E2M1, fp4, fp4_e2m1)
#endif
    default:
      return SMALL_IS_MISSING;
  }
}

__global__ void convert_all(small_conversion how, const small_operands *operands, uint64_t *results,
                            unsigned count) {
  for (unsigned i = threadIdx.x; i < count; i += blockDim.x) results[i] = convert(how, operands[i]);
}

}  // namespace

uint64_t convert_on_host(small_conversion conversion, small_operands operands) {
  return convert(conversion, operands);
}

hipError_t launch_conversion(small_conversion conversion, const small_operands *operands,
                             uint64_t *results, unsigned count) {
  return ht_launch<convert_all>(1, 128, nullptr, conversion, operands, results, count);
}
