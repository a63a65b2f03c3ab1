// What hip_fp16.h and hip_bf16.h share: a 16-bit floating-point type, and pairs of it.
#ifndef HIPTEST_REFERENCE_LANGUAGE_DEVICE_NARROW_H_
#define HIPTEST_REFERENCE_LANGUAGE_DEVICE_NARROW_H_

#include <hip/hip_runtime.h>

namespace hip_reference {

template <int kFractionBits>
struct Narrow {
  static constexpr int kBias = (1 << (14 - kFractionBits)) - 1;
  static constexpr int kOne = 1 << kFractionBits;
  static constexpr int kInfinity = 0x8000 - kOne;
  uint16_t bits;

  static Narrow rounded(long double value, Rounding mode = Rounding::rn) {
    const double magnitude =
        fabs(static_cast<double>(round_real(value, mode, kFractionBits + 1, kBias)));
    int pattern = std::isnan(magnitude) ? 0x7fff : kInfinity;
    if (std::isfinite(magnitude)) {
      const int exponent = max(ilogb(magnitude), 1 - kBias);
      pattern = (exponent + kBias - 1) * kOne +
                static_cast<int>(ldexp(magnitude, kFractionBits - exponent));
    }
    return {static_cast<uint16_t>(pattern | (std::signbit(value) ? 0x8000 : 0))};
  }

  double value() const {
    const int field = (bits & 0x7fff) / kOne;
    const int fraction = bits % kOne;
    const double magnitude =
        field * kOne == kInfinity
            ? (fraction ? NAN : INFINITY)
            : ldexp(field ? kOne + fraction : fraction, max(field, 1) - kBias - kFractionBits);
    return bits & 0x8000 ? -magnitude : magnitude;
  }

  explicit operator long double() const {
    return value();
  }
};

template <int F>
struct alignas(4) NarrowPair {
  Narrow<F> x, y;
};

// An inexact sum is made odd, so that rounding it again is harmless.
inline double fused(double x, double y, double z) {
  const double product = x * y;
  const double sum = product + z;
  const double part = sum - product;
  const double lost = (product - (sum - part)) + (z - part);
  if (!std::isfinite(sum) || lost == 0 || bit_cast<uint64_t>(sum) % 2) return sum;
  return nextafter(sum, lost * INFINITY);
}

#define HIP_REFERENCE_UNARY(scalar, pair, result) \
  template <int F>                                \
  Narrow<F> scalar(Narrow<F> operand) {           \
    const double x = operand.value();             \
    return Narrow<F>::rounded(result);            \
  }                                               \
  template <int F>                                \
  NarrowPair<F> pair(NarrowPair<F> a) {           \
    return {scalar(a.x), scalar(a.y)};            \
  }
#define HIP_REFERENCE_FUNCTION(name, result) HIP_REFERENCE_UNARY(h##name, h2##name, result)

HIP_REFERENCE_FUNCTION(sqrt, sqrt(x))
HIP_REFERENCE_FUNCTION(rsqrt, 1 / sqrt(x))
HIP_REFERENCE_FUNCTION(rcp, 1 / x)
HIP_REFERENCE_FUNCTION(exp, exp(x))
HIP_REFERENCE_FUNCTION(exp2, exp2(x))
HIP_REFERENCE_FUNCTION(exp10, pow(10, x))
HIP_REFERENCE_FUNCTION(log, log(x))
HIP_REFERENCE_FUNCTION(log2, log2(x))
HIP_REFERENCE_FUNCTION(log10, log10(x))
HIP_REFERENCE_FUNCTION(sin, sin(x))
HIP_REFERENCE_FUNCTION(cos, cos(x))
HIP_REFERENCE_FUNCTION(ceil, ceil(x))
HIP_REFERENCE_FUNCTION(floor, floor(x))
HIP_REFERENCE_FUNCTION(trunc, trunc(x))
HIP_REFERENCE_FUNCTION(rint, rint(x))
HIP_REFERENCE_UNARY(__habs, __habs2, fabs(x))
HIP_REFERENCE_UNARY(__hneg, __hneg2, -x)
HIP_REFERENCE_UNARY(operator-, operator-, -x)

#define HIP_REFERENCE_ARITHMETIC(scalar, pair, sign)              \
  template <int F>                                                \
  Narrow<F> scalar(Narrow<F> a, Narrow<F> b) {                    \
    return Narrow<F>::rounded(a.value() sign b.value());          \
  }                                                               \
  template <int F>                                                \
  NarrowPair<F> pair(NarrowPair<F> a, NarrowPair<F> b) {          \
    return {scalar(a.x, b.x), scalar(a.y, b.y)};                  \
  }                                                               \
  template <int F>                                                \
  Narrow<F> operator sign(Narrow<F> a, Narrow<F> b) {             \
    return scalar(a, b);                                          \
  }                                                               \
  template <int F>                                                \
  NarrowPair<F> operator sign(NarrowPair<F> a, NarrowPair<F> b) { \
    return pair(a, b);                                            \
  }

HIP_REFERENCE_ARITHMETIC(__hadd, __hadd2, +)
HIP_REFERENCE_ARITHMETIC(__hsub, __hsub2, -)
HIP_REFERENCE_ARITHMETIC(__hmul, __hmul2, *)
HIP_REFERENCE_ARITHMETIC(__hdiv, __h2div, /)

#define HIP_REFERENCE_BINARY(scalar, pair, result)       \
  template <int F>                                       \
  Narrow<F> scalar(Narrow<F> a, Narrow<F> b) {           \
    const double x = a.value(), y = b.value();           \
    return Narrow<F>::rounded(result);                   \
  }                                                      \
  template <int F>                                       \
  NarrowPair<F> pair(NarrowPair<F> a, NarrowPair<F> b) { \
    return {scalar(a.x, b.x), scalar(a.y, b.y)};         \
  }
#define HIP_REFERENCE_VARIANTS(name, sign)                        \
  HIP_REFERENCE_BINARY(__h##name##_rn, __h##name##2_rn, x sign y) \
  HIP_REFERENCE_BINARY(__h##name##_sat, __h##name##2_sat, saturated(x sign y))

HIP_REFERENCE_VARIANTS(add, +)
HIP_REFERENCE_VARIANTS(sub, -)
HIP_REFERENCE_VARIANTS(mul, *)
HIP_REFERENCE_BINARY(__hmax, __hmax2, max(x, y))
HIP_REFERENCE_BINARY(__hmin, __hmin2, min(x, y))
HIP_REFERENCE_BINARY(__hmax_nan, __hmax2_nan, std::isunordered(x, y) ? NAN : max(x, y))
HIP_REFERENCE_BINARY(__hmin_nan, __hmin2_nan, std::isunordered(x, y) ? NAN : min(x, y))

#define HIP_REFERENCE_COMPARISON(name, truth)                                                  \
  template <int F>                                                                             \
  bool __h##name(Narrow<F> a, Narrow<F> b) {                                                   \
    const double x = a.value(), y = b.value();                                                 \
    return truth;                                                                              \
  }                                                                                            \
  template <int F>                                                                             \
  NarrowPair<F> __h##name##2(NarrowPair<F> a, NarrowPair<F> b) {                               \
    return {Narrow<F>::rounded(__h##name(a.x, b.x)), Narrow<F>::rounded(__h##name(a.y, b.y))}; \
  }                                                                                            \
  template <int F>                                                                             \
  bool __hb##name##2(NarrowPair<F> a, NarrowPair<F> b) {                                       \
    return __h##name(a.x, b.x) && __h##name(a.y, b.y);                                         \
  }
#define HIP_REFERENCE_RELATION(name, sign, ordered, unordered) \
  HIP_REFERENCE_COMPARISON(name, ordered)                      \
  HIP_REFERENCE_COMPARISON(name##u, unordered)                 \
  template <int F>                                             \
  bool operator sign(Narrow<F> a, Narrow<F> b) {               \
    return a.value() sign b.value();                           \
  }                                                            \
  template <int F>                                             \
  bool operator sign(NarrowPair<F> a, NarrowPair<F> b) {       \
    return a.x sign b.x && a.y sign b.y;                       \
  }

HIP_REFERENCE_RELATION(eq, ==, x == y, !std::islessgreater(x, y))
HIP_REFERENCE_RELATION(ne, !=, std::islessgreater(x, y), x != y)
HIP_REFERENCE_RELATION(lt, <, x < y, !(x >= y))
HIP_REFERENCE_RELATION(le, <=, x <= y, !(x > y))
HIP_REFERENCE_RELATION(gt, >, x > y, !(x <= y))
HIP_REFERENCE_RELATION(ge, >=, x >= y, !(x < y))

#undef HIP_REFERENCE_RELATION
#undef HIP_REFERENCE_COMPARISON
#undef HIP_REFERENCE_VARIANTS
#undef HIP_REFERENCE_BINARY
#undef HIP_REFERENCE_ARITHMETIC
#undef HIP_REFERENCE_FUNCTION
#undef HIP_REFERENCE_UNARY

template <int F>
Narrow<F> __hfma(Narrow<F> a, Narrow<F> b, Narrow<F> c) {
  return Narrow<F>::rounded(fused(a.value(), b.value(), c.value()));
}
template <int F>
NarrowPair<F> __hfma2(NarrowPair<F> a, NarrowPair<F> b, NarrowPair<F> c) {
  return {__hfma(a.x, b.x, c.x), __hfma(a.y, b.y, c.y)};
}
template <int F>
Narrow<F> __hfma_sat(Narrow<F> a, Narrow<F> b, Narrow<F> c) {
  return Narrow<F>::rounded(saturated(fused(a.value(), b.value(), c.value())));
}
template <int F>
NarrowPair<F> __hfma2_sat(NarrowPair<F> a, NarrowPair<F> b, NarrowPair<F> c) {
  return {__hfma_sat(a.x, b.x, c.x), __hfma_sat(a.y, b.y, c.y)};
}
template <int F>
bool __hisnan(Narrow<F> a) {
  return std::isnan(a.value());
}
template <int F>
NarrowPair<F> __hisnan2(NarrowPair<F> a) {
  return __hneu2(a, a);
}
template <int F>
int __hisinf(Narrow<F> a) {
  return (a.value() == INFINITY) - (a.value() == -INFINITY);
}
template <int F>
float __low2float(NarrowPair<F> a) {
  return static_cast<float>(a.x.value());
}
template <int F>
float __high2float(NarrowPair<F> a) {
  return static_cast<float>(a.y.value());
}
template <int F>
NarrowPair<F> __lowhigh2highlow(NarrowPair<F> a) {
  return {a.y, a.x};
}

}  // namespace hip_reference

// The functions above are found through their arguments. These have the type in their names.
#define HIP_REFERENCE_NARROW_TYPE(name, One, Pair)                  \
  HIP_REFERENCE_INTEGER_CONVERSIONS(name, One)                      \
  HIP_REFERENCE_CONVERSIONS(__##name##2short, One, short)           \
  HIP_REFERENCE_CONVERSIONS(__##name##2ushort, One, unsigned short) \
  HIP_REFERENCE_CONVERSIONS(__short2##name, short, One)             \
  HIP_REFERENCE_CONVERSIONS(__ushort2##name, unsigned short, One)   \
  HIP_REFERENCE_CONVERSIONS(__float2##name, float, One)             \
  inline One __float2##name(float value) {                          \
    return One::rounded(value);                                     \
  }                                                                 \
  inline float __##name##2float(One a) {                            \
    return static_cast<float>(a.value());                           \
  }                                                                 \
  inline Pair __float22##name##2_rn(float2 a) {                     \
    return {One::rounded(a.x), One::rounded(a.y)};                  \
  }                                                                 \
  inline float2 __##name##22float2(Pair a) {                        \
    return make_float2(__low2float(a), __high2float(a));            \
  }                                                                 \
  inline One __low2##name(Pair a) {                                 \
    return a.x;                                                     \
  }                                                                 \
  inline One __high2##name(Pair a) {                                \
    return a.y;                                                     \
  }                                                                 \
  inline Pair __halves2##name##2(One low, One high) {               \
    return {low, high};                                             \
  }                                                                 \
  inline Pair __lows2##name##2(Pair a, Pair b) {                    \
    return {a.x, b.x};                                              \
  }                                                                 \
  inline Pair __highs2##name##2(Pair a, Pair b) {                   \
    return {a.y, b.y};                                              \
  }

#endif  // HIPTEST_REFERENCE_LANGUAGE_DEVICE_NARROW_H_
