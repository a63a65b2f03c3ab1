// Part of the device header: bit casts, bit counts, and min and max.
#ifndef HIPTEST_REFERENCE_LANGUAGE_DEVICE_BITS_H_
#define HIPTEST_REFERENCE_LANGUAGE_DEVICE_BITS_H_

#include <cmath>
#include <cstring>
#include <type_traits>

namespace hip_reference {

// Keeps a parameter out of template deduction, so that its argument converts.
template <typename T>
using exactly = typename std::enable_if<true, T>::type;

template <typename To, typename From>
To bit_cast(From value) {
  static_assert(sizeof(To) == sizeof(From));
  To result;
  std::memcpy(&result, &value, sizeof result);
  return result;
}

template <typename A, typename B>
using common_number =
    std::enable_if_t<std::is_arithmetic_v<A> && std::is_arithmetic_v<B>, decltype(A() + B())>;

}  // namespace hip_reference

inline int __float_as_int(float value) {
  return hip_reference::bit_cast<int>(value);
}
inline unsigned __float_as_uint(float value) {
  return hip_reference::bit_cast<unsigned>(value);
}
inline float __int_as_float(int bits) {
  return hip_reference::bit_cast<float>(bits);
}
inline float __uint_as_float(unsigned bits) {
  return hip_reference::bit_cast<float>(bits);
}
inline long long __double_as_longlong(double value) {
  return hip_reference::bit_cast<long long>(value);
}
inline double __longlong_as_double(long long bits) {
  return hip_reference::bit_cast<double>(bits);
}
inline int __double2loint(double value) {
  return static_cast<int>(__double_as_longlong(value));
}
inline int __double2hiint(double value) {
  return static_cast<int>(__double_as_longlong(value) >> 32);
}
inline double __hiloint2double(int high, int low) {
  return hip_reference::bit_cast<double>(static_cast<unsigned long long>(high) << 32 |
                                         static_cast<unsigned>(low));
}

inline unsigned __popc(unsigned bits) {
  return __builtin_popcount(bits);
}
inline unsigned __popcll(unsigned long long bits) {
  return __builtin_popcountll(bits);
}
inline unsigned __ffs(int bits) {
  return __builtin_ffs(bits);
}
inline unsigned __ffsll(long long bits) {
  return __builtin_ffsll(bits);
}
inline int __clz(int bits) {
  return bits ? __builtin_clz(bits) : 32;
}
inline int __clzll(long long bits) {
  return bits ? __builtin_clzll(bits) : 64;
}

// Of a number and a NaN, these give the number.
template <typename A, typename B, typename T = hip_reference::common_number<A, B>>
T min(A left, B right) {
  return std::isnan(left) || T(right) < T(left) ? T(right) : T(left);
}

template <typename A, typename B, typename T = hip_reference::common_number<A, B>>
T max(A left, B right) {
  return std::isnan(left) || T(right) > T(left) ? T(right) : T(left);
}

#endif  // HIPTEST_REFERENCE_LANGUAGE_DEVICE_BITS_H_
