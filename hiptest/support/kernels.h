// The kernels and the device variables of the fill, copy and graph scenarios.
#ifndef HIPTEST_SUPPORT_KERNELS_H_
#define HIPTEST_SUPPORT_KERNELS_H_

#include "hiptest/common/api/types.h"

#ifdef __cplusplus
extern "C" {
#endif

// One size is odd, so that rounding shows.
enum { HT_GLOBAL_SYMBOL_BYTES = (96 << 10) + 5, HT_CONSTANT_SYMBOL_BYTES = 20 << 10 };

// There are two variables of each kind, and `which` is 0 or 1.
const void *ht_variable(int is_constant, int which);

// Copies the first of a kind to `out`, reading it by its name.
hipError_t ht_launch_read_variable(int is_constant, uint8_t *out, hipStream_t stream);

// Does *number = *number * 10 + digit, so that the result spells the order of the steps.
hipError_t ht_launch_append_digit(unsigned *number, unsigned digit, hipStream_t stream);
const void *ht_append_digit_kernel(void);

// Word i of a pattern is `first + i * step`. The check lowers `*first_bad` to a wrong word's index,
// and adds the number of right words to `*right`.
hipError_t ht_launch_write_pattern(uint64_t *words, size_t count, uint64_t first, uint64_t step,
                                   hipStream_t stream);
hipError_t ht_launch_check_pattern(const uint64_t *words, size_t count, uint64_t first,
                                   uint64_t step, unsigned long long *first_bad,
                                   unsigned long long *right, hipStream_t stream);

#ifdef __cplusplus
}
#endif

#endif  // HIPTEST_SUPPORT_KERNELS_H_
