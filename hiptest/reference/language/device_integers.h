// Part of the device header: integer intrinsics.
#ifndef HIPTEST_REFERENCE_LANGUAGE_DEVICE_INTEGERS_H_
#define HIPTEST_REFERENCE_LANGUAGE_DEVICE_INTEGERS_H_

#include <cstdint>

inline unsigned long long __brevll(unsigned long long bits) {
  bits = (bits & 0x5555555555555555) << 1 | (bits >> 1 & 0x5555555555555555);
  bits = (bits & 0x3333333333333333) << 2 | (bits >> 2 & 0x3333333333333333);
  return __builtin_bswap64((bits & 0x0f0f0f0f0f0f0f0f) << 4 | (bits >> 4 & 0x0f0f0f0f0f0f0f0f));
}
inline unsigned __brev(unsigned bits) {
  return __brevll(bits) >> 32;
}
inline unsigned __byte_perm(unsigned low, unsigned high, unsigned selectors) {
  unsigned result = 0;
  for (int byte = 0; byte < 4; byte++, selectors >>= 4) {
    result |= ((selectors & 4 ? high : low) >> 8 * (selectors & 3) & 0xff) << 8 * byte;
  }
  return result;
}

inline unsigned __funnelshift_rc(unsigned low, unsigned high, unsigned shift) {
  return shift >= 32 ? high : (uint64_t{high} << 32 | low) >> shift;
}
inline unsigned __funnelshift_lc(unsigned low, unsigned high, unsigned shift) {
  return shift >= 32 ? low : __funnelshift_rc(low, high, 32 - shift);
}
inline unsigned __funnelshift_r(unsigned low, unsigned high, unsigned shift) {
  return __funnelshift_rc(low, high, shift & 31);
}
inline unsigned __funnelshift_l(unsigned low, unsigned high, unsigned shift) {
  return __funnelshift_lc(low, high, shift & 31);
}

// Walks from bit `base` to the set bit that `offset` counts, downwards if that is negative.
inline int __fns64(unsigned long long bits, unsigned base, int offset) {
  if (offset == 0) return bits >> base & 1 ? static_cast<int>(base) : -1;
  const int step = offset < 0 ? -1 : 1;
  for (int bit = static_cast<int>(base); bit >= 0 && bit < 64; bit += step) {
    if (bits >> bit & 1) offset -= step;
    if (offset == 0) return bit;
  }
  return -1;
}
inline int __fns32(unsigned bits, unsigned base, int offset) {
  return __fns64(bits, base, offset);
}

inline int __hadd(int x, int y) {
  return (x & y) + ((x ^ y) >> 1);
}
inline int __rhadd(int x, int y) {
  return (x | y) - ((x ^ y) >> 1);
}
inline unsigned __uhadd(unsigned x, unsigned y) {
  return (x & y) + ((x ^ y) >> 1);
}
inline unsigned __urhadd(unsigned x, unsigned y) {
  return (x | y) - ((x ^ y) >> 1);
}
inline unsigned __usad(unsigned x, unsigned y, unsigned sum) {
  return sum + (x > y ? x - y : y - x);
}
inline unsigned __sad(int x, int y, unsigned sum) {
  return __usad(x ^ 0x80000000, y ^ 0x80000000, sum);
}

inline int __mul24(int x, int y) {
  const auto extend = [](unsigned bits) -> int64_t { return static_cast<int>(bits << 8) >> 8; };
  return static_cast<int>(extend(x) * extend(y));
}
inline unsigned __umul24(unsigned x, unsigned y) {
  return (x << 8 >> 8) * (y << 8 >> 8);
}
inline int __mulhi(int x, int y) {
  return static_cast<int>(int64_t{x} * y >> 32);
}
inline unsigned __umulhi(unsigned x, unsigned y) {
  return uint64_t{x} * y >> 32;
}
inline long long __mul64hi(long long x, long long y) {
  return static_cast<long long>(static_cast<__int128_t>(x) * y >> 64);
}
inline unsigned long long __umul64hi(unsigned long long x, unsigned long long y) {
  return static_cast<__uint128_t>(x) * y >> 64;
}

#endif  // HIPTEST_REFERENCE_LANGUAGE_DEVICE_INTEGERS_H_
