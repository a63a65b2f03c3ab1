// A standalone program that tries one operation on one set of operands, for `hiptest reproduce`.
#ifndef HIPTEST_DEVICELIB_PROGRAM_H_
#define HIPTEST_DEVICELIB_PROGRAM_H_

#include "hiptest/devicelib/operation.h"

typedef struct {
  operand_bits operands;  // As the kernel takes them, so with both lanes.
  int lane;
  uint64_t actual, due;  // Of that lane.
  bool has_one_answer;   // Otherwise the program looks for the same wrong one.
} wrong_result;

// The lines to put at the end of the failure's message. There are none outside a recording.
const char *program_for(ht_test *t, const operation *row, wrong_result wrong);

#endif  // HIPTEST_DEVICELIB_PROGRAM_H_
