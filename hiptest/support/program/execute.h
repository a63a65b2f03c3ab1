// Runs a program against the host model, and writes down each call as C while it makes it.
#ifndef HIPTEST_SUPPORT_PROGRAM_EXECUTE_H_
#define HIPTEST_SUPPORT_PROGRAM_EXECUTE_H_

#include "hiptest/common/hiptest.h"
#include "hiptest/support/program/program.h"

// With the frame that makes it a program, this fits a scenario's message.
enum { TRANSCRIPT_SIZE = 5000 };

typedef struct {
  char problem[160];            // Empty if there was none.
  char calls[TRANSCRIPT_SIZE];  // Up to the first problem.
  bool is_cut_short;
} transcript;

// Returns whether the runtime did as the model says. A failure does not end the scenario.
bool program_execute(ht_test *t, const program *source, transcript *out);

// Fails the scenario if the program fails, with the smallest one that still does as the message.
void program_expect_success(ht_test *t, program *source);

#endif  // HIPTEST_SUPPORT_PROGRAM_EXECUTE_H_
