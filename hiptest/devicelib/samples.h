// Chooses the operands that an operation is tried on.
#ifndef HIPTEST_DEVICELIB_SAMPLES_H_
#define HIPTEST_DEVICELIB_SAMPLES_H_

#include "hiptest/devicelib/operation.h"

// An SDK can get special operands wrong by themselves, so they have targets of their own.
typedef enum {
  ANY_OPERANDS,
  NO_NAN,
  NO_SPECIAL,    // No floating-point operand is a zero, an infinity or a NaN.
  SOME_SPECIAL,  // The rest.
} operand_class;

// Moves the samples of the class to the front, and returns their count.
size_t keep_class(const operation *row, operand_class wanted, operand_bits *operands, size_t count);

// Every value of a lone 16-bit operand. Otherwise, each combination of the formats' edge values
// (the first few of them, for three operands or more), and then `random_count` random ones. Only
// those of the class are kept.
sample_set *choose_samples(ht_test *t, const operation *row, operand_class wanted,
                           size_t random_count);

#endif  // HIPTEST_DEVICELIB_SAMPLES_H_
