// Runs a program against the host model, and writes down each call as C while it makes it.
#ifndef HIPTEST_SUPPORT_PROGRAM_EXECUTE_H_
#define HIPTEST_SUPPORT_PROGRAM_EXECUTE_H_

#include "hiptest/common/hiptest.h"
#include "hiptest/support/program/program.h"

// With the frame that makes it a program, this fits a scenario's message.
enum { TRANSCRIPT_SIZE = 4400 };

typedef struct {
  char problem[160];            // Empty if there was none.
  char calls[TRANSCRIPT_SIZE];  // Up to the first problem.
  size_t length;
  size_t threads_begin, threads_end;  // The part of the calls that several threads make.
  bool is_cut_short;
} transcript;

// Room for one program after another. It outlives a scenario that a missing function ends.
typedef struct world world;
world *program_world(ht_test *t);

// Returns whether the runtime did as the model says. A failure does not end the scenario.
bool program_execute(ht_test *t, world *w, const program *source, transcript *out);

// Runs `count` random programs, and notes that number. The first that fails ends the scenario, with
// the smallest program that still fails as the message.
void programs_expect_success(ht_test *t, program_style style, size_t count);

#endif  // HIPTEST_SUPPORT_PROGRAM_EXECUTE_H_
