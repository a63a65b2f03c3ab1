// Part of the device header: conversions with a rounding mode. A long double holds every source.
#ifndef HIPTEST_REFERENCE_LANGUAGE_DEVICE_CONVERSIONS_H_
#define HIPTEST_REFERENCE_LANGUAGE_DEVICE_CONVERSIONS_H_

#include <math.h>

#include <limits>

namespace hip_reference {

enum class Rounding { rn, rz, ru, rd };

inline long double round_whole(long double value, Rounding mode) {
  return mode == Rounding::rn   ? rintl(value)
         : mode == Rounding::rz ? truncl(value)
         : mode == Rounding::ru ? ceill(value)
                                : floorl(value);
}

// To a format with `digits` significant bits, whose largest power of two is 2^top.
inline long double round_real(long double value, Rounding mode, int digits, int top) {
  if (value == 0 || !std::isfinite(value)) return value;
  const int exponent = ilogbl(value);
  const int quantum = (exponent > 1 - top ? exponent : 1 - top) + 1 - digits;
  const long double rounded = ldexpl(round_whole(ldexpl(value, -quantum), mode), quantum);
  if (rounded == 0 || ilogbl(rounded) <= top) return rounded;
  const bool stops = mode == Rounding::rz || mode == (value < 0 ? Rounding::ru : Rounding::rd);
  return copysignl(stops ? ldexpl(2 - ldexpl(1, 1 - digits), top) : INFINITY, value);
}

template <typename To>
To convert(long double value, Rounding mode) {
  using Limits = std::numeric_limits<To>;
  if constexpr (Limits::is_integer) {
    if (std::isnan(value)) return 0;
    return static_cast<To>(fminl(fmaxl(round_whole(value, mode), Limits::min()), Limits::max()));
  } else if constexpr (Limits::is_iec559) {
    return static_cast<To>(round_real(value, mode, Limits::digits, Limits::max_exponent - 1));
  } else {
    return To::rounded(value, mode);
  }
}

}  // namespace hip_reference

#define HIP_REFERENCE_CONVERSION(name, From, To, mode)                 \
  inline To name##_##mode(From value) {                                \
    return hip_reference::convert<To>(static_cast<long double>(value), \
                                      hip_reference::Rounding::mode);  \
  }
#define HIP_REFERENCE_CONVERSIONS(name, From, To) \
  HIP_REFERENCE_CONVERSION(name, From, To, rn)    \
  HIP_REFERENCE_CONVERSION(name, From, To, rz)    \
  HIP_REFERENCE_CONVERSION(name, From, To, ru)    \
  HIP_REFERENCE_CONVERSION(name, From, To, rd)
#define HIP_REFERENCE_INTEGER_CONVERSIONS(name, Real)                 \
  HIP_REFERENCE_CONVERSIONS(__##name##2int, Real, int)                \
  HIP_REFERENCE_CONVERSIONS(__##name##2uint, Real, unsigned)          \
  HIP_REFERENCE_CONVERSIONS(__##name##2ll, Real, long long)           \
  HIP_REFERENCE_CONVERSIONS(__##name##2ull, Real, unsigned long long) \
  HIP_REFERENCE_CONVERSIONS(__int2##name, int, Real)                  \
  HIP_REFERENCE_CONVERSIONS(__uint2##name, unsigned, Real)            \
  HIP_REFERENCE_CONVERSIONS(__ll2##name, long long, Real)             \
  HIP_REFERENCE_CONVERSIONS(__ull2##name, unsigned long long, Real)

HIP_REFERENCE_INTEGER_CONVERSIONS(float, float)
HIP_REFERENCE_INTEGER_CONVERSIONS(double, double)
HIP_REFERENCE_CONVERSIONS(__double2float, double, float)

#endif  // HIPTEST_REFERENCE_LANGUAGE_DEVICE_CONVERSIONS_H_
