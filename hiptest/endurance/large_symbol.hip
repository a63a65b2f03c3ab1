#include "hiptest/common/kernel.h"

#include "hiptest/endurance/large_symbol.h"

__device__ __align__(256) char large_variable[LARGE_SYMBOL_BYTES];

const void *large_symbol(void) {
  return ht_symbol(large_variable);
}
