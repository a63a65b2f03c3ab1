// One cell of the fault matrix: does this family catch this fault?
#ifndef HIPTEST_RUNNER_MATRIX_TRIAL_H_
#define HIPTEST_RUNNER_MATRIX_TRIAL_H_

#include "hiptest/runner/testbed/testbed.h"

enum finding { FINDING_NOT_RUN, FINDING_CAUGHT, FINDING_SURVIVED, FINDING_SKIPPED, FINDING_COUNT };

struct trial {
  struct testbed *testbed;
  const char *fault;
  struct selection targets;  // Of one family, in the order in which they are tried.

  bool done;
  enum finding finding;
  const struct target *witness;  // The target that caught it, or that came closest.
  struct text detail;

  struct job job;
  size_t tried, skipped;
  bool has_known_failure;
  uint64_t firings;
  struct attempt failure;  // With the fault, while the run without it is under way.
};

// Tries target after target until one catches the fault. The trial must not move until it is done.
void trial_proceed(struct trial *trial);
const struct family *trial_family(const struct trial *trial);
void trial_free(struct trial *trial);

#endif  // HIPTEST_RUNNER_MATRIX_TRIAL_H_
