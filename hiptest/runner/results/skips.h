// Counts skips by their reason, so that a lost capability shows in the summary.
#ifndef HIPTEST_RUNNER_RESULTS_SKIPS_H_
#define HIPTEST_RUNNER_RESULTS_SKIPS_H_

#include "hiptest/runner/results/report.h"

// A line for each of the commonest reasons. tools/bazel adds these up.
void print_skips(const struct result *results, size_t count);

#endif  // HIPTEST_RUNNER_RESULTS_SKIPS_H_
