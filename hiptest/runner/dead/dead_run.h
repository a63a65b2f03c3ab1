// Runs the selection on a dead runtime, and compares what passes with what is declared to.
#ifndef HIPTEST_RUNNER_DEAD_DEAD_RUN_H_
#define HIPTEST_RUNNER_DEAD_DEAD_RUN_H_

#include "hiptest/runner/testbed/testbed.h"

struct dead_tally {
  size_t failed, declared, skipped;
  size_t wrong;  // Each of these has been printed.
};

// `dropped` names the runtime: "launches" or "work". Adds to the tally.
bool run_on_dead_runtime(struct testbed *testbed, const char *dropped, struct dead_tally *tally,
                         struct text *error);

#endif  // HIPTEST_RUNNER_DEAD_DEAD_RUN_H_
