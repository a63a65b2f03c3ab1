// The steps of a plan as the statements of a program's main function.
#ifndef HIPTEST_COMMON_REPRODUCE_STATEMENTS_H_
#define HIPTEST_COMMON_REPRODUCE_STATEMENTS_H_

#include <stdio.h>

#include "hiptest/common/reproduce/loops.h"

// They use the helpers that program.c writes, and leave the verdict in `is_wrong`.
void ht_write_statements(FILE *file, const ht_plan *plan, const ht_outline *outline);

#endif  // HIPTEST_COMMON_REPRODUCE_STATEMENTS_H_
