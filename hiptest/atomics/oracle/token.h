// Tokens: a different value for each index, which uses all of a type's bits and names its index.
#ifndef HIPTEST_ATOMICS_ORACLE_TOKEN_H_
#define HIPTEST_ATOMICS_ORACLE_TOKEN_H_

#include "hiptest/common/noise.h"

// The two factors are inverses modulo 2^64, and so modulo 2^32 too: cut the result to the type.
HT_PORTABLE uint64_t token_of(uint64_t seed, uint64_t index) {
  return index * 0x9e3779b97f4a7c15U + seed;
}

HT_PORTABLE uint64_t index_of_token(uint64_t seed, uint64_t token) {
  return (token - seed) * 0xf1de83e19937733dU;
}

#endif  // HIPTEST_ATOMICS_ORACLE_TOKEN_H_
