// Part of the device header: arithmetic with a rounding mode, the fast forms, and caching loads.
#ifndef HIPTEST_REFERENCE_LANGUAGE_DEVICE_INTRINSICS_H_
#define HIPTEST_REFERENCE_LANGUAGE_DEVICE_INTRINSICS_H_

#include <fenv.h>
#include <math.h>

namespace hip_reference {

// The volatile copies keep the arithmetic between the two changes of mode.
template <typename T, typename Operation>
T in_mode(int mode, Operation operation, T x, T y = 0, T z = 0) {
  const volatile T operands[] = {x, y, z};
  const int usual = fegetround();
  fesetround(mode);
  const volatile T result = operation(operands[0], operands[1], operands[2]);
  fesetround(usual);
  return result;
}

inline double saturated(double x) {
  return x > 1 ? 1 : x > 0 ? x : 0;
}

}  // namespace hip_reference

#define HIP_REFERENCE_IN_MODE(name, T, mode, parameters, result, ...)                              \
  inline T name parameters {                                                                       \
    const auto operation = [](T a, [[maybe_unused]] T b, [[maybe_unused]] T c) { return result; }; \
    return hip_reference::in_mode<T>(mode, operation, __VA_ARGS__);                                \
  }
#define HIP_REFERENCE_ROUNDED(name, T, ...)                       \
  HIP_REFERENCE_IN_MODE(name##_rn, T, FE_TONEAREST, __VA_ARGS__)  \
  HIP_REFERENCE_IN_MODE(name##_rz, T, FE_TOWARDZERO, __VA_ARGS__) \
  HIP_REFERENCE_IN_MODE(name##_ru, T, FE_UPWARD, __VA_ARGS__)     \
  HIP_REFERENCE_IN_MODE(name##_rd, T, FE_DOWNWARD, __VA_ARGS__)
#define HIP_REFERENCE_ROUNDED_TYPE(prefix, fused, T)               \
  HIP_REFERENCE_ROUNDED(prefix##add, T, (T x, T y), a + b, x, y)   \
  HIP_REFERENCE_ROUNDED(prefix##sub, T, (T x, T y), a - b, x, y)   \
  HIP_REFERENCE_ROUNDED(prefix##mul, T, (T x, T y), (a * b), x, y) \
  HIP_REFERENCE_ROUNDED(prefix##div, T, (T x, T y), a / b, x, y)   \
  HIP_REFERENCE_ROUNDED(prefix##rcp, T, (T x), 1 / a, x)           \
  HIP_REFERENCE_ROUNDED(prefix##sqrt, T, (T x), sqrt(a), x)        \
  HIP_REFERENCE_ROUNDED(fused, T, (T x, T y, T z), fma(a, b, c), x, y, z)

HIP_REFERENCE_ROUNDED_TYPE(__f, __fmaf, float)
HIP_REFERENCE_ROUNDED_TYPE(__d, __fma, double)

#undef HIP_REFERENCE_ROUNDED_TYPE
#undef HIP_REFERENCE_ROUNDED
#undef HIP_REFERENCE_IN_MODE

inline float __frsqrt_rn(float x) {
  return static_cast<float>(1 / sqrtl(x));
}
inline float __saturatef(float x) {
  return static_cast<float>(hip_reference::saturated(x));
}
inline float fdividef(float x, float y) {
  return x / y;
}
inline float __fdividef(float x, float y) {
  return x / y;
}

// The fast forms are the accurate ones. The host's library declares these names, and lacks them.
#define __cosf(x) cosf(x)
#define __exp10f(x) exp10f(x)
#define __expf(x) expf(x)
#define __log10f(x) log10f(x)
#define __log2f(x) log2f(x)
#define __logf(x) logf(x)
#define __powf(x, y) powf(x, y)
#define __sincosf(x, sine, cosine) sincosf(x, sine, cosine)
#define __sinf(x) sinf(x)
#define __tanf(x) tanf(x)

#define HIP_REFERENCE_LOAD(name) \
  template <typename T>          \
  T name(const T *address) {     \
    return *address;             \
  }

HIP_REFERENCE_LOAD(__ldg)
HIP_REFERENCE_LOAD(__ldca)
HIP_REFERENCE_LOAD(__ldcg)
HIP_REFERENCE_LOAD(__ldcs)

#undef HIP_REFERENCE_LOAD

#endif  // HIPTEST_REFERENCE_LANGUAGE_DEVICE_INTRINSICS_H_
