// Part of the device header: the math functions that the host's library lacks, or computes less
// well than a GPU's must. They work in a wider type, and round once.
#ifndef HIPTEST_REFERENCE_LANGUAGE_DEVICE_MATH_H_
#define HIPTEST_REFERENCE_LANGUAGE_DEVICE_MATH_H_

#include <math.h>

#include <cmath>

namespace hip_reference {

constexpr long double kPi = 3.14159265358979323846264338327950288L;
constexpr long double kRootTwo = 1.41421356237309504880168872420969808L;

// Near their zeros, these need more than a long double.
extern "C" {
__float128 quad_j0(__float128) __asm__("j0f128");
__float128 quad_j1(__float128) __asm__("j1f128");
__float128 quad_y0(__float128) __asm__("y0f128");
__float128 quad_y1(__float128) __asm__("y1f128");
__float128 quad_exp(__float128) __asm__("expf128");
__float128 quad_erfc(__float128) __asm__("erfcf128");
__float128 quad_sqrt(__float128) __asm__("sqrtf128");
}

inline long double sin_pi(long double x) {
  const long double turn = remainderl(x, 2);
  return sinl(kPi * (fabsl(turn) > 0.5L ? copysignl(1, turn) - turn : turn));
}

inline long double cos_pi(long double x) {
  return sinl(kPi * (0.5L - fabsl(remainderl(x, 2))));
}

// Halley's method on erf near zero, and Newton's on the logarithm of erfc in the tails.
inline long double inverse_erf(long double y, long double tail) {
  if (!(tail > 0)) return tail == 0 ? copysignl(INFINITY, y) : NAN;
  long double x = tail < 0.5L ? sqrtl(-logl(tail)) : fabsl(y);
  for (int i = 0; i < 10; i++) {
    const long double slope = 2 / sqrtl(kPi) * expl(-x * x);
    const long double miss = tail < 0.5L ? erfcl(x) * logl(erfcl(x) / tail) : fabsl(y) - erfl(x);
    x += miss / (tail < 0.5L ? slope : slope - x * miss);
  }
  return copysignl(x, y);
}

inline long double inverse_erfc(long double y) {
  return inverse_erf(1 - y, y < 1 ? y : 2 - y);
}

inline long double scaled_erfc(long double x) {
  if (!(x > 100)) return static_cast<long double>(quad_exp(__float128{x} * x) * quad_erfc(x));
  long double fraction = x;
  for (int depth = 12; depth > 0; depth--) fraction = x + depth / (2 * fraction);
  return 1 / (sqrtl(kPi) * fraction);
}

inline long double bessel_i(int order, long double x) {
  if (fabsl(x) > 1000) return order ? x * INFINITY : INFINITY;
  long double term = order ? x / 2 : 1;
  long double sum = term;
  for (int k = 1; k == 1 || fabsl(term) > 0x1p-70L * fabsl(sum); k++) {
    term *= x * x / (4.0L * k * (k + order));
    sum += term;
  }
  return sum;
}

template <typename T>
long double length(int count, const T *coordinates) {
  long double sum = 0;
  for (int i = 0; i < count; i++) sum = hypotl(sum, coordinates[i]);
  return sum;
}

}  // namespace hip_reference

#define HIP_REFERENCE_ONE(T) T x
#define HIP_REFERENCE_TWO(T) T x, T y
#define HIP_REFERENCE_THREE(T) T x, T y, T z
#define HIP_REFERENCE_FOUR(T) T x, T y, T z, T w
#define HIP_REFERENCE_ARRAY(T) int count, const T *coordinates
#define HIP_REFERENCE_WITH_INT(T) T x, int n
#define HIP_REFERENCE_MATH(name, count, value)         \
  inline double name(HIP_REFERENCE_##count(double)) {  \
    using namespace hip_reference;                     \
    return static_cast<double>(value);                 \
  }                                                    \
  inline float name##f(HIP_REFERENCE_##count(float)) { \
    using namespace hip_reference;                     \
    return static_cast<float>(value);                  \
  }

HIP_REFERENCE_MATH(rcbrt, ONE, 1 / cbrtl(x))
HIP_REFERENCE_MATH(rhypot, TWO, 1 / hypotl(x, y))
HIP_REFERENCE_MATH(norm3d, THREE, hypotl(hypotl(x, y), z))
HIP_REFERENCE_MATH(rnorm3d, THREE, 1 / hypotl(hypotl(x, y), z))
HIP_REFERENCE_MATH(norm4d, FOUR, hypotl(hypotl(x, y), hypotl(z, w)))
HIP_REFERENCE_MATH(rnorm4d, FOUR, 1 / hypotl(hypotl(x, y), hypotl(z, w)))
HIP_REFERENCE_MATH(norm, ARRAY, length(count, coordinates))
HIP_REFERENCE_MATH(rnorm, ARRAY, 1 / length(count, coordinates))
HIP_REFERENCE_MATH(powi, WITH_INT, powl(x, n))
HIP_REFERENCE_MATH(erfinv, ONE, inverse_erf(x, 1 - fabsl(x)))
HIP_REFERENCE_MATH(erfcinv, ONE, inverse_erfc(x))
HIP_REFERENCE_MATH(erfcx, ONE, scaled_erfc(x))
HIP_REFERENCE_MATH(normcdf, ONE, quad_erfc(-x / quad_sqrt(2)) / 2)
HIP_REFERENCE_MATH(normcdfinv, ONE, inverse_erfc(2.0L * x) * -kRootTwo)
HIP_REFERENCE_MATH(cyl_bessel_i0, ONE, bessel_i(0, x))
HIP_REFERENCE_MATH(cyl_bessel_i1, ONE, bessel_i(1, x))

// The host's library has these names, at least in newer versions, so macros turn calls here.
HIP_REFERENCE_MATH(hipReference_rsqrt, ONE, 1 / sqrtl(x))
HIP_REFERENCE_MATH(hipReference_sinpi, ONE, sin_pi(x))
HIP_REFERENCE_MATH(hipReference_cospi, ONE, cos_pi(x))
HIP_REFERENCE_MATH(hipReference_cbrt, ONE, cbrtl(x))
HIP_REFERENCE_MATH(hipReference_exp10, ONE, exp10l(x))
HIP_REFERENCE_MATH(hipReference_log10, ONE, log10l(x))
HIP_REFERENCE_MATH(hipReference_cosh, ONE, coshl(x))
HIP_REFERENCE_MATH(hipReference_tanh, ONE, tanhl(x))
HIP_REFERENCE_MATH(hipReference_erfc, ONE, erfcl(x))
HIP_REFERENCE_MATH(hipReference_tgamma, ONE, tgammal(x))
HIP_REFERENCE_MATH(hipReference_j0, ONE, quad_j0(x))
HIP_REFERENCE_MATH(hipReference_j1, ONE, quad_j1(x))
HIP_REFERENCE_MATH(hipReference_y0, ONE, quad_y0(x))
HIP_REFERENCE_MATH(hipReference_y1, ONE, quad_y1(x))

// lgamma itself writes a global.
inline double hipReference_lgamma(double x) {
  int sign;
  return static_cast<double>(lgammal_r(x, &sign));
}
inline float hipReference_lgammaf(float x) {
  return static_cast<float>(hipReference_lgamma(x));
}

#undef HIP_REFERENCE_MATH
#undef HIP_REFERENCE_WITH_INT
#undef HIP_REFERENCE_ARRAY
#undef HIP_REFERENCE_FOUR
#undef HIP_REFERENCE_THREE
#undef HIP_REFERENCE_TWO
#undef HIP_REFERENCE_ONE

// Standard headers that are included later call these as std::name.
// NOLINTNEXTLINE(cert-dcl58-cpp)
namespace std {
using ::hipReference_cbrt;
using ::hipReference_cosh;
using ::hipReference_erfc;
using ::hipReference_lgamma;
using ::hipReference_log10;
using ::hipReference_tanh;
using ::hipReference_tgamma;
}  // namespace std

#define rsqrt(x) hipReference_rsqrt(x)
#define rsqrtf(x) hipReference_rsqrtf(x)
#define sinpi(x) hipReference_sinpi(x)
#define sinpif(x) hipReference_sinpif(x)
#define cospi(x) hipReference_cospi(x)
#define cospif(x) hipReference_cospif(x)
#define cbrt(x) hipReference_cbrt(x)
#define cbrtf(x) hipReference_cbrtf(x)
#define exp10(x) hipReference_exp10(x)
#define exp10f(x) hipReference_exp10f(x)
#define log10(x) hipReference_log10(x)
#define log10f(x) hipReference_log10f(x)
#define cosh(x) hipReference_cosh(x)
#define coshf(x) hipReference_coshf(x)
#define tanh(x) hipReference_tanh(x)
#define tanhf(x) hipReference_tanhf(x)
#define erfc(x) hipReference_erfc(x)
#define erfcf(x) hipReference_erfcf(x)
#define tgamma(x) hipReference_tgamma(x)
#define tgammaf(x) hipReference_tgammaf(x)
#define lgamma(x) hipReference_lgamma(x)
#define lgammaf(x) hipReference_lgammaf(x)
#define j0(x) hipReference_j0(x)
#define j0f(x) hipReference_j0f(x)
#define j1(x) hipReference_j1(x)
#define j1f(x) hipReference_j1f(x)
#define y0(x) hipReference_y0(x)
#define y0f(x) hipReference_y0f(x)
#define y1(x) hipReference_y1(x)
#define y1f(x) hipReference_y1f(x)

inline void sincospi(double x, double *sine, double *cosine) {
  *sine = sinpi(x);
  *cosine = cospi(x);
}
inline void sincospif(float x, float *sine, float *cosine) {
  *sine = sinpif(x);
  *cosine = cospif(x);
}

#endif  // HIPTEST_REFERENCE_LANGUAGE_DEVICE_MATH_H_
