// What the results of a run say about each function of the header.
#ifndef HIPTEST_RUNNER_COVERAGE_TABLE_H_
#define HIPTEST_RUNNER_COVERAGE_TABLE_H_

#include "hiptest/runner/results/report.h"

// An array with an object for each function, group by group. docs/coverage.md gives its members. It
// is empty if the report's environment has no "header".
json_t *function_table(const struct report *report);

// A target that was skipped part way has not checked what it called.
bool result_checked_call(const struct result *result, const char *function);

#endif  // HIPTEST_RUNNER_COVERAGE_TABLE_H_
