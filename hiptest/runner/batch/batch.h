#ifndef HIPTEST_RUNNER_BATCH_BATCH_H_
#define HIPTEST_RUNNER_BATCH_BATCH_H_

#include "hiptest/runner/testbed/testbed.h"

// Probes what the selection needs, runs it, shows and writes the results, and ends the workers.
// Returns the exit status. A `report` that is not null gets the results, if the run began.
int run_batch(struct testbed *testbed, double started, struct report *report, struct text *error);

#endif  // HIPTEST_RUNNER_BATCH_BATCH_H_
