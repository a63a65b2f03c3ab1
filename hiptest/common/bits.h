// For .hip files: a value of up to 8 bytes travels to and from C as the low bytes of a uint64_t.
#ifndef HIPTEST_COMMON_BITS_H_
#define HIPTEST_COMMON_BITS_H_

#include "hiptest/common/kernel.h"

#include <string.h>

template <typename T>
__host__ __device__ T ht_from_bits(uint64_t bits) {
  static_assert(sizeof(T) <= sizeof bits);
  T value;
  memcpy(static_cast<void *>(&value), &bits, sizeof value);
  return value;
}

template <typename T>
__host__ __device__ uint64_t ht_to_bits(T value) {
  static_assert(sizeof value <= sizeof(uint64_t));
  uint64_t bits = 0;
  memcpy(&bits, static_cast<const void *>(&value), sizeof value);
  return bits;
}

#endif  // HIPTEST_COMMON_BITS_H_
