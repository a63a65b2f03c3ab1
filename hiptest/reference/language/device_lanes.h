// Part of the device header: the warp functions that see the values of all lanes.
#ifndef HIPTEST_REFERENCE_LANGUAGE_DEVICE_LANES_H_
#define HIPTEST_REFERENCE_LANGUAGE_DEVICE_LANES_H_

#include <cstdint>
#include <cstring>

#include "hiptest/reference/language/device_bits.h"
#include "hiptest/reference/launch/kernel_abi.h"

namespace hip_reference {

template <typename T>
class Offers {
 public:
  Offers(uint64_t mask, int line, T value) {
    static_assert(sizeof(T) <= sizeof own_);
    std::memcpy(&own_, &value, sizeof value);
    lanes_ = hipReferenceWarpGather(mask, line, own_, bits_);
  }

  uint64_t matching() const {
    uint64_t same = 0;
    for (uint64_t rest = lanes_; rest; rest &= rest - 1) {
      if (bits_[__builtin_ctzll(rest)] == own_) same |= rest & -rest;
    }
    return same;
  }

  uint64_t unanimous(int *agree) const {
    *agree = matching() == lanes_;
    return *agree ? lanes_ : 0;
  }

  // Combines the values of those lanes that are `among` the given ones. None gives zero.
  template <typename Operation>
  T fold(Operation operation, uint64_t among = ~0ULL) const {
    uint64_t rest = lanes_ & among;
    if (!rest) return T();
    T result = lowest(rest);
    while (rest &= rest - 1) result = operation(result, lowest(rest));
    return result;
  }

 private:
  T lowest(uint64_t lanes) const {
    T value;
    std::memcpy(&value, &bits_[__builtin_ctzll(lanes)], sizeof value);
    return value;
  }

  uint64_t own_ = 0, lanes_, bits_[64];
};

}  // namespace hip_reference

template <typename T>
unsigned long long __match_any(T value, int line = __builtin_LINE()) {
  return hip_reference::Offers<T>(0, line, value).matching();
}
template <typename T>
unsigned long long __match_all(T value, int *agree, int line = __builtin_LINE()) {
  return hip_reference::Offers<T>(0, line, value).unanimous(agree);
}
template <typename T>
unsigned long long __match_any_sync(unsigned long long mask, T value) {
  return hip_reference::Offers<T>(mask, 0, value).matching();
}
template <typename T>
unsigned long long __match_all_sync(unsigned long long mask, T value, int *agree) {
  return hip_reference::Offers<T>(mask, 0, value).unanimous(agree);
}

#define HIP_REFERENCE_REDUCTION(name, result)                                              \
  template <typename T>                                                                    \
  T __reduce_##name##_sync(unsigned long long mask, T value) {                             \
    return hip_reference::Offers<T>(mask, 0, value).fold([](T a, T b) { return result; }); \
  }

HIP_REFERENCE_REDUCTION(add, a + b)
HIP_REFERENCE_REDUCTION(min, min(a, b))
HIP_REFERENCE_REDUCTION(max, max(a, b))
HIP_REFERENCE_REDUCTION(and, (a & b))
HIP_REFERENCE_REDUCTION(or, a | b)
HIP_REFERENCE_REDUCTION(xor, a ^ b)

#undef HIP_REFERENCE_REDUCTION

#endif  // HIPTEST_REFERENCE_LANGUAGE_DEVICE_LANES_H_
