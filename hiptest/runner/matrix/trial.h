// One cell of the fault matrix: does one of these targets catch this fault?
#ifndef HIPTEST_RUNNER_MATRIX_TRIAL_H_
#define HIPTEST_RUNNER_MATRIX_TRIAL_H_

#include "hiptest/runner/supervisor/catalogue.h"
#include "hiptest/runner/testbed/testbed.h"

enum finding {
  FINDING_NOT_RUN,
  FINDING_CAUGHT,
  FINDING_SURVIVED,
  FINDING_SKIPPED,
  FINDING_UNTRIED,  // This and the next two are only for derived faults.
  FINDING_HINT,
  FINDING_NO_REFUSAL,
  FINDING_COUNT,
};

struct trial {
  struct testbed *testbed;
  const struct fault *fault;
  const struct family *family;  // Null for a derived fault, whose targets are of any family.
  struct selection targets;     // In the order in which they are tried.
  double timeout;               // If not 0, it replaces a family's longer one.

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
void trial_free(struct trial *trial);

#endif  // HIPTEST_RUNNER_MATRIX_TRIAL_H_
