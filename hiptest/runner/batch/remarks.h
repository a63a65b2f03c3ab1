// What a run says about its results as a whole.
#ifndef HIPTEST_RUNNER_BATCH_REMARKS_H_
#define HIPTEST_RUNNER_BATCH_REMARKS_H_

#include "hiptest/runner/testbed/testbed.h"

// Adds to the environment the promises of the families that went wrong or are known to.
void add_promises(struct report *report, struct guide *guide, const struct manifest *manifest);
// Adds notes on the functions that the runtime lacks, and with --each-device on the devices.
void add_remarks(struct report *report, const struct testbed *testbed);
// Adds a note if a target that passed called a function for which --calls would not select it.
void check_recorded_calls(struct report *report, struct testbed *testbed);
// For --quiet.
void print_verdict_line(const struct report *report, const struct testbed *testbed, double seconds);

#endif  // HIPTEST_RUNNER_BATCH_REMARKS_H_
