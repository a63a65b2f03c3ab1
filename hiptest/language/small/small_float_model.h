// The small formats, as the OCP's specifications and HIP's "Low precision floating point types"
// define them.
#ifndef HIPTEST_LANGUAGE_SMALL_SMALL_FLOAT_MODEL_H_
#define HIPTEST_LANGUAGE_SMALL_SMALL_FLOAT_MODEL_H_

#include "hiptest/language/small/small_float_kernels.h"

typedef struct {
  const char *name;
  unsigned sign;  // The code's top bit.
  int fraction_bits, bias;
  unsigned largest;  // The code of the largest number. What follows it is no number.
  bool has_infinity, has_one_zero;
  unsigned lane_bits;  // From one lane of a pair to the other.
} small_traits;

extern const small_traits SMALL_FORMATS[E2M1 + 1];

double small_value(small_format format, unsigned code);

// The value of a code without a sign. That of the one after `largest` is where the next number
// would lie.
double small_magnitude(small_format format, unsigned code);

// The value that a conversion gives: the nearest, or of two the one with an even code.
double small_nearest(small_format format, double value, bool saturates);

// The value must be one that the wide format has.
uint64_t wide_bits(wide_format format, double value);
double wide_value(wide_format format, uint64_t bits);

// The distance from a value to the wide format's next.
double wide_step(wide_format format, double value);

// The exponents of the wide format's least and largest powers of two.
int wide_lowest(wide_format format);
int wide_highest(wide_format format);

#endif  // HIPTEST_LANGUAGE_SMALL_SMALL_FLOAT_MODEL_H_
