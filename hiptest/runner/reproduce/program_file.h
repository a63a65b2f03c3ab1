// Saves a reproduction's program, under a head that is ready for a bug report.
#ifndef HIPTEST_RUNNER_REPRODUCE_PROGRAM_FILE_H_
#define HIPTEST_RUNNER_REPRODUCE_PROGRAM_FILE_H_

#include "hiptest/runner/reproduce/reproduction.h"

// A program with a kernel gets the ending .hip in place of the one that `wanted` has. Returns the
// path, for the caller to free, or null.
char *save_program(const struct reproduction *reproduction, const struct testbed *testbed,
                   const char *wanted, struct text *error);

#endif  // HIPTEST_RUNNER_REPRODUCE_PROGRAM_FILE_H_
