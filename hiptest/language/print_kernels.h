// Kernels that call printf.
#ifndef HIPTEST_LANGUAGE_PRINT_KERNELS_H_
#define HIPTEST_LANGUAGE_PRINT_KERNELS_H_

#include <stdint.h>

#include "hiptest/common/api/types.h"

#ifdef __cplusplus
extern "C" {
#endif

// They come from memory, so that no compiler formats them.
typedef struct {
  int small, negative, width;
  long long wide;
  double real, tiny, infinite;
  float narrow;
  char three[4], eight[9], none[1], many[301];
} print_values;

// X(name, format, arguments of a print_values `v`). The device and the host run the same calls.
#define PRINT_CASES(X)                                                                             \
  X(plain, "no arguments, 100%% plain\n")                                                          \
  X(integers, "%d %i %u %o %x %X %c\n", v->negative, v->small, v->negative, v->small, v->negative, \
    v->negative, v->small)                                                                         \
  X(lengths, "%hd %hu %ld %lu %lld %llx %d\n", (short)v->negative, (unsigned short)v->negative,    \
    (long)v->wide, (unsigned long)v->wide, v->wide, v->wide, v->small)                             \
  X(reals, "%f %e %E %g %G %a %f %g %f\n", v->real, v->real, v->tiny, v->tiny, v->real, v->real,   \
    v->narrow, v->infinite, -v->infinite)                                                          \
  X(flags, "[%10d] [%-6d] [%+d] [% d] [%06d] [%#x] [%#o] [%.5d] [%12.3f] [%-+9.1e]\n", v->small,   \
    v->small, v->small, v->small, v->small, v->small, v->small, v->small, v->real, v->real)        \
  X(star, "[%*d] [%*f] %d\n", v->width, v->small, -v->width, v->narrow, v->negative)               \
  X(pointer, "%p %d\n", (void *)(uintptr_t)v->wide, v->small)                                      \
  X(strings, "%s|%s|%s|%s|%d\n", v->three, v->eight, v->none, "a literal", v->small)               \
  X(long_string, "%s %d\n", v->many, v->small)                                                     \
  X(padded_string, "[%10s] %d [%-20s] %d\n", v->three, v->small, v->eight, v->negative)            \
  X(cut_string, "[%.3s] %d\n", v->eight, v->small)                                                 \
  X(many_arguments, "%d %f %lld %d %f %lld %d %f %lld %d %f %lld %d %f %lld %d %s %d\n", v->small, \
    v->real, v->wide, v->small + 1, v->real + 1, v->wide + 1, v->small + 2, v->real + 2,           \
    v->wide + 2, v->small + 3, v->real + 3, v->wide + 3, v->small + 4, v->real + 4, v->wide + 4,   \
    v->small + 5, v->three, v->negative)

// `which` is a place in PRINT_CASES.
hipError_t launch_print_case(int which, const print_values *values);

// Each thread prints `lines` lines. With `diverges`, every third thread uses the second format. The
// arguments are its number in the grid, the line's, and ht_noise of the two.
#define THREAD_FORMAT "thread %u line %u: %llx\n"
#define OTHER_THREAD_FORMAT "thread %u line %u, in a branch of its own: %llu\n"
hipError_t launch_print_threads(unsigned blocks, unsigned threads, unsigned lines, int diverges);

#ifdef __cplusplus
}
#endif

#endif  // HIPTEST_LANGUAGE_PRINT_KERNELS_H_
