// What went wrong in a run, as people read it on standard output.
#ifndef HIPTEST_RUNNER_RESULTS_FAILURES_H_
#define HIPTEST_RUNNER_RESULTS_FAILURES_H_

#include "hiptest/runner/results/report.h"

// The largest causes in detail, and what is not as expected and yet has no cause.
void print_failures(const struct report *report);
// A short entry for each cause, with the commands for its simplest target.
void print_causes(const struct report *report);

#endif  // HIPTEST_RUNNER_RESULTS_FAILURES_H_
