// Stands in for HIP's header of this name. A long double holds every product, so none overflows.
#ifndef HIPTEST_REFERENCE_LANGUAGE_INCLUDE_HIP_HIP_COMPLEX_H_
#define HIPTEST_REFERENCE_LANGUAGE_INCLUDE_HIP_HIP_COMPLEX_H_

#include <hip/hip_runtime.h>

using hipFloatComplex = float2;
using hipDoubleComplex = double2;
using hipComplex = hipFloatComplex;

#define HIP_REFERENCE_COMPLEX(Complex, T, f)                             \
  inline Complex make_##Complex(T real, T imaginary) {                   \
    return make_##T##2(real, imaginary);                                 \
  }                                                                      \
  inline T hipCreal##f(Complex p) {                                      \
    return p.x;                                                          \
  }                                                                      \
  inline T hipCimag##f(Complex p) {                                      \
    return p.y;                                                          \
  }                                                                      \
  inline Complex hipConj##f(Complex p) {                                 \
    return make_##Complex(p.x, -p.y);                                    \
  }                                                                      \
  inline T hipCabs##f(Complex p) {                                       \
    return hypot(p.x, p.y);                                              \
  }                                                                      \
  inline T hipCsqabs##f(Complex p) {                                     \
    return p.x * p.x + p.y * p.y;                                        \
  }                                                                      \
  inline Complex hipCadd##f(Complex p, Complex q) {                      \
    return make_##Complex(p.x + q.x, p.y + q.y);                         \
  }                                                                      \
  inline Complex hipCsub##f(Complex p, Complex q) {                      \
    return make_##Complex(p.x - q.x, p.y - q.y);                         \
  }                                                                      \
  inline Complex hipCmul##f(Complex p, Complex q) {                      \
    return make_##Complex(p.x * q.x - p.y * q.y, p.x * q.y + p.y * q.x); \
  }                                                                      \
  inline Complex hipCfma##f(Complex p, Complex q, Complex r) {           \
    return hipCadd##f(hipCmul##f(p, q), r);                              \
  }                                                                      \
  inline Complex hipCdiv##f(Complex p, Complex q) {                      \
    const long double x = q.x, y = q.y, square = x * x + y * y;          \
    return make_##Complex(static_cast<T>((p.x * x + p.y * y) / square),  \
                          static_cast<T>((p.y * x - p.x * y) / square)); \
  }

HIP_REFERENCE_COMPLEX(hipFloatComplex, float, f)
HIP_REFERENCE_COMPLEX(hipDoubleComplex, double, )

#undef HIP_REFERENCE_COMPLEX

inline hipComplex make_hipComplex(float real, float imaginary) {
  return make_hipFloatComplex(real, imaginary);
}
inline hipFloatComplex hipComplexDoubleToFloat(hipDoubleComplex p) {
  // gcc's vectorizer drops the rounding if the caller widens both parts again.
  const volatile float real = static_cast<float>(p.x), imaginary = static_cast<float>(p.y);
  return make_hipFloatComplex(real, imaginary);
}
inline hipDoubleComplex hipComplexFloatToDouble(hipFloatComplex p) {
  return make_hipDoubleComplex(p.x, p.y);
}

#endif  // HIPTEST_REFERENCE_LANGUAGE_INCLUDE_HIP_HIP_COMPLEX_H_
