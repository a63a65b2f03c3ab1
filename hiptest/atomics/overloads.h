// For .hip files: which atomics the SDK has.
#ifndef HIPTEST_ATOMICS_OVERLOADS_H_
#define HIPTEST_ATOMICS_OVERLOADS_H_

#include <type_traits>

#include "hiptest/atomics/oracle/operations.h"
#include "hiptest/common/api/types.h"

#if defined(__HIP_REFERENCE__)
constexpr bool kIsAmd = false, kIsCuda = false;
#elif defined(__HIP_PLATFORM_NVIDIA__)
constexpr bool kIsAmd = false, kIsCuda = true;
#else
constexpr bool kIsAmd = true, kIsCuda = false;
#endif

template <typename T>
__host__ __device__ constexpr bool has_overload(operation_id operation, call_form form) {
  constexpr bool is_floating = std::is_floating_point_v<T>;
  const bool orders = operation == OP_MIN || operation == OP_MAX;
  const bool is_bitwise = operation == OP_AND || operation == OP_OR || operation == OP_XOR;
  if (form == FORM_SAFE || form == FORM_UNSAFE) {
    return is_floating && (operation == OP_ADD || (orders && HT_HAS_LATER_MIN_AND_MAX));
  }
  if (form == FORM_BUILTIN) {
    return !kIsCuda && std::is_same_v<T, unsigned> && (operation == OP_ADD || orders || is_bitwise);
  }
  if (operation == OP_INC || operation == OP_DEC) {
    return std::is_same_v<T, unsigned> && !(kIsAmd && form == FORM_SYSTEM);
  }
  if (std::is_same_v<T, long long>) return orders && HT_HAS_LATER_MIN_AND_MAX;
  if (is_floating && is_bitwise) return false;
  if (!kIsCuda) return true;

  if (std::is_same_v<T, unsigned long>) return false;
  if (operation == OP_SUB) return !is_floating && sizeof(T) == 4;
  if (operation == OP_EXCH) return !std::is_same_v<T, double>;
  return !is_floating || operation == OP_ADD || (orders && form == FORM_PLAIN);
}

#endif  // HIPTEST_ATOMICS_OVERLOADS_H_
