#ifndef HIPTEST_RUNNER_BATCH_BATCH_H_
#define HIPTEST_RUNNER_BATCH_BATCH_H_

#include "hiptest/runner/testbed/testbed.h"

// Runs the selection, shows and writes the results, and ends the workers. Returns the exit status.
int run_batch(struct testbed *testbed, double started, struct text *error);
// Writes to --out that nothing could run, so that an earlier run's passes do not stand there.
void record_refusal(struct testbed *testbed, const char *cause);

#endif  // HIPTEST_RUNNER_BATCH_BATCH_H_
