// Part of the device header: atomics. They are sequentially consistent, so that ThreadSanitizer
// accepts data that is handed over through one.
#ifndef HIPTEST_REFERENCE_LANGUAGE_DEVICE_ATOMICS_H_
#define HIPTEST_REFERENCE_LANGUAGE_DEVICE_ATOMICS_H_

#include "hiptest/reference/language/device_bits.h"
#include "hiptest/reference/launch/kernel_abi.h"

namespace hip_reference {

// Compares bits, as a GPU does: a NaN matches itself, and 0.0 does not match -0.0.
template <typename T>
T compare_and_swap(T *address, T expected, T value) {
  hipReferencePoll();
  __atomic_compare_exchange(address, &expected, &value, false, __ATOMIC_SEQ_CST, __ATOMIC_SEQ_CST);
  return expected;
}

template <typename T, typename Change>
T update(T *address, Change change) {
  hipReferencePoll();
  T old;
  T value;
  __atomic_load(address, &old, __ATOMIC_RELAXED);
  do {
    value = change(old);
  } while (
      !__atomic_compare_exchange(address, &old, &value, true, __ATOMIC_SEQ_CST, __ATOMIC_RELAXED));
  return old;
}

// Signed integers wrap.
template <typename T>
auto wrapping(T value) {
  if constexpr (std::is_integral_v<T>) {
    return static_cast<std::make_unsigned_t<T>>(value);
  } else {
    return value;
  }
}

}  // namespace hip_reference

// Overloads and not templates, so that the calls that hipcc refuses are refused here too.
#define HIP_REFERENCE_ATOMIC(name, T, result)                                         \
  inline T name(T *address, T value) {                                                \
    return hip_reference::update(                                                     \
        address, [value]([[maybe_unused]] T old) { return static_cast<T>(result); }); \
  }                                                                                   \
  inline T name##_system(T *address, T value) {                                       \
    return name(address, value);                                                      \
  }

#define HIP_REFERENCE_NUMBER_ATOMICS(T)                                    \
  HIP_REFERENCE_ATOMIC(atomicExch, T, value)                               \
  HIP_REFERENCE_ATOMIC(atomicAdd, T, hip_reference::wrapping(old) + value) \
  HIP_REFERENCE_ATOMIC(atomicSub, T, hip_reference::wrapping(old) - value) \
  HIP_REFERENCE_ATOMIC(atomicMin, T, min(old, value))                      \
  HIP_REFERENCE_ATOMIC(atomicMax, T, max(old, value))                      \
  inline T atomicCAS(T *address, T expected, T value) {                    \
    return hip_reference::compare_and_swap(address, expected, value);      \
  }                                                                        \
  inline T atomicCAS_system(T *address, T expected, T value) {             \
    return atomicCAS(address, expected, value);                            \
  }

#define HIP_REFERENCE_INTEGER_ATOMICS(T)            \
  HIP_REFERENCE_NUMBER_ATOMICS(T)                   \
  HIP_REFERENCE_ATOMIC(atomicAnd, T, (old & value)) \
  HIP_REFERENCE_ATOMIC(atomicOr, T, (old | value))  \
  HIP_REFERENCE_ATOMIC(atomicXor, T, (old ^ value))

HIP_REFERENCE_INTEGER_ATOMICS(int)
HIP_REFERENCE_INTEGER_ATOMICS(unsigned)
HIP_REFERENCE_INTEGER_ATOMICS(unsigned long)
HIP_REFERENCE_INTEGER_ATOMICS(unsigned long long)
HIP_REFERENCE_NUMBER_ATOMICS(float)
HIP_REFERENCE_NUMBER_ATOMICS(double)
HIP_REFERENCE_ATOMIC(atomicMin, long long, min(old, value))
HIP_REFERENCE_ATOMIC(atomicMax, long long, max(old, value))
HIP_REFERENCE_ATOMIC(atomicInc, unsigned, old >= value ? 0 : old + 1)
HIP_REFERENCE_ATOMIC(atomicDec, unsigned, old == 0 || old > value ? value : old - 1)

// AMD's forms for floating point differ in the hardware that they may use.
#define HIP_REFERENCE_FLOAT_FORMS(name)                             \
  inline float safeAtomic##name(float *address, float value) {      \
    return atomic##name(address, value);                            \
  }                                                                 \
  inline double safeAtomic##name(double *address, double value) {   \
    return atomic##name(address, value);                            \
  }                                                                 \
  inline float unsafeAtomic##name(float *address, float value) {    \
    return atomic##name(address, value);                            \
  }                                                                 \
  inline double unsafeAtomic##name(double *address, double value) { \
    return atomic##name(address, value);                            \
  }

HIP_REFERENCE_FLOAT_FORMS(Add)
HIP_REFERENCE_FLOAT_FORMS(Min)
HIP_REFERENCE_FLOAT_FORMS(Max)

// Clang's builtins. Every order and scope gets the strongest.
#define __hip_atomic_fetch_add(address, value, order, scope) atomicAdd(address, value)
#define __hip_atomic_fetch_min(address, value, order, scope) atomicMin(address, value)
#define __hip_atomic_fetch_max(address, value, order, scope) atomicMax(address, value)
#define __hip_atomic_fetch_and(address, value, order, scope) atomicAnd(address, value)
#define __hip_atomic_fetch_or(address, value, order, scope) atomicOr(address, value)
#define __hip_atomic_fetch_xor(address, value, order, scope) atomicXor(address, value)

#undef HIP_REFERENCE_FLOAT_FORMS
#undef HIP_REFERENCE_INTEGER_ATOMICS
#undef HIP_REFERENCE_NUMBER_ATOMICS
#undef HIP_REFERENCE_ATOMIC

#endif  // HIPTEST_REFERENCE_LANGUAGE_DEVICE_ATOMICS_H_
