// Finds out which HIP functions each target calls, by running it.
#ifndef HIPTEST_RUNNER_COVERAGE_CALLS_H_
#define HIPTEST_RUNNER_COVERAGE_CALLS_H_

#include "hiptest/runner/testbed/testbed.h"

struct call_record {
  struct job job;
  struct call_log *log;
};

// A record for each selected target, in the selection's order.
struct call_log {
  struct call_record *records;
  size_t pending;
  const struct testbed *testbed;
  struct report report;  // It has a result for each record, in the same order.
};

// Runs the selection, and ends the workers. Returns false if it stops early, and the report says
// why. Free the log then too.
bool record_calls(struct call_log *log, struct testbed *testbed);
void call_log_free(struct call_log *log);

#endif  // HIPTEST_RUNNER_COVERAGE_CALLS_H_
