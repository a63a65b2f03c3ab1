// Catches what a process writes to its standard output or error.
#ifndef HIPTEST_LANGUAGE_OUTPUT_H_
#define HIPTEST_LANGUAGE_OUTPUT_H_

#include "hiptest/common/scenario.h"

// A file in memory, which lasts until the scenario ends.
int new_output_file(ht_test *t);

// Sends the standard output there until the scenario ends.
void divert_standard_output(ht_test *t, int file);

// All that has been written to it.
char *text_of_output(ht_test *t, int file);

#endif  // HIPTEST_LANGUAGE_OUTPUT_H_
