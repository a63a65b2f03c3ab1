// Writes a plan as a program that needs only HIP.
#ifndef HIPTEST_COMMON_REPRODUCE_PROGRAM_H_
#define HIPTEST_COMMON_REPRODUCE_PROGRAM_H_

#include "hiptest/common/reproduce/plan.h"

// Writes program.c in the folder, or program.hip if it has device code or threads. Returns null, or
// why not.
const char *ht_write_program(const ht_plan *plan, const char *folder, const char *sources);

#endif  // HIPTEST_COMMON_REPRODUCE_PROGRAM_H_
