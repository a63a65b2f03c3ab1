// What hip_fp8.h, hip_fp6.h and hip_fp4.h share: floating-point formats of 8 bits and fewer.
#ifndef HIPTEST_REFERENCE_LANGUAGE_DEVICE_SMALL_H_
#define HIPTEST_REFERENCE_LANGUAGE_DEVICE_SMALL_H_

#include <hip/hip_bf16.h>
#include <hip/hip_fp16.h>

enum hipRoundMode { hipRoundNearest, hipRoundZero, hipRoundPosInf, hipRoundMinInf };

namespace hip_reference {

struct SmallFormat {
  // What the format has besides numbers. Where -0 is the NaN, there is only one zero.
  enum Specials { kNone, kNan, kInfinityAndNan, kNanForNegativeZero };
  int width, fraction_bits, bias;
  Specials specials;

  int sign() const {
    return 1 << (width - 1);
  }
  int largest() const {
    return sign() - 1 -
           (specials == kNan              ? 1
            : specials == kInfinityAndNan ? 1 << fraction_bits
                                          : 0);
  }

  double decode(int code) const {
    const int magnitude = code & (sign() - 1);
    if (specials == kNanForNegativeZero && code == sign()) return NAN;
    const int field = magnitude >> fraction_bits;
    const int digits = magnitude - (max(field - 1, 0) << fraction_bits);
    double value = ldexp(digits, max(field, 1) - bias - fraction_bits);
    if (magnitude > largest()) {
      value = specials == kInfinityAndNan && magnitude == largest() + 1 ? INFINITY : NAN;
    }
    return code & sign() ? -value : value;
  }

  uint8_t encode(double value, bool saturates, hipRoundMode mode) const {
    if (std::isnan(value)) return specials == kNanForNegativeZero ? sign() : sign() - 1;
    const double bounded = fmin(fmax(value, -0x1p20), 0x1p20);
    const int exponent = max(ilogb(bounded), 1 - bias);
    const long double digits =
        round_whole(ldexp(bounded, fraction_bits - exponent), static_cast<Rounding>(mode));
    int magnitude = ((exponent + bias - 1) << fraction_bits) + static_cast<int>(fabsl(digits));
    if (magnitude > largest()) magnitude = largest() + !saturates;
    const bool has_sign = std::signbit(value) && (magnitude || specials != kNanForNegativeZero);
    return magnitude | (has_sign ? sign() : 0);
  }
};

// How a call asks for its result. The two lanes of a pair lie `lane_bits` apart.
struct SmallRequest {
  SmallFormat format;
  int lane_bits;
  bool saturates = true;
  hipRoundMode mode = hipRoundNearest;

  template <typename T>
  uint8_t one(T value) const {
    return format.encode(static_cast<double>(static_cast<long double>(value)), saturates, mode);
  }
  template <typename Pair>
  uint16_t two(Pair values) const {
    return one(values.x) | one(values.y) << lane_bits;
  }
  __half_raw widen(int code) const {
    return __half_raw::rounded(format.decode(code));
  }
  __half2_raw widen_two(int codes) const {
    return {widen(codes & ((1 << lane_bits) - 1)), widen(codes >> lane_bits)};
  }
};

}  // namespace hip_reference

// `request` is an overloaded function of the arguments that follow the value.
#define HIP_REFERENCE_SMALL_SOURCE(name, source, One, Pair)                       \
  template <typename... Options>                                                  \
  uint8_t __hip_cvt_##source##_to_##name(One value, Options... options) {         \
    return hip_reference::request(options...).one(value);                         \
  }                                                                               \
  template <typename... Options>                                                  \
  uint16_t __hip_cvt_##source##2_to_##name##x2(Pair values, Options... options) { \
    return hip_reference::request(options...).two(values);                        \
  }
#define HIP_REFERENCE_SMALL_FUNCTIONS(name)                                                   \
  HIP_REFERENCE_SMALL_SOURCE(name, float, float, float2)                                      \
  HIP_REFERENCE_SMALL_SOURCE(name, double, double, double2)                                   \
  HIP_REFERENCE_SMALL_SOURCE(name, halfraw, __half_raw, __half2_raw)                          \
  HIP_REFERENCE_SMALL_SOURCE(name, bfloat16raw, __hip_bfloat16_raw, __hip_bfloat162_raw)      \
  inline __half_raw __hip_cvt_##name##_to_halfraw(uint8_t code,                               \
                                                  __hip_##name##_interpretation_t kind) {     \
    return hip_reference::request(kind).widen(code);                                          \
  }                                                                                           \
  inline __half2_raw __hip_cvt_##name##x2_to_halfraw2(uint16_t codes,                         \
                                                      __hip_##name##_interpretation_t kind) { \
    return hip_reference::request(kind).widen_two(codes);                                     \
  }
#define HIP_REFERENCE_SMALL_CLASS(name, kind)                                     \
  struct name {                                                                   \
    uint8_t __x;                                                                  \
    name() = default;                                                             \
    explicit name(float value) : __x(hip_reference::request(kind).one(value)) {}  \
    explicit operator float() const {                                             \
      return static_cast<float>(hip_reference::request(kind).format.decode(__x)); \
    }                                                                             \
  };

#endif  // HIPTEST_REFERENCE_LANGUAGE_DEVICE_SMALL_H_
