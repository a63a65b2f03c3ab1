// The functions of the HIP header that the suite was built with.
#ifndef HIPTEST_RUNNER_COVERAGE_HEADER_H_
#define HIPTEST_RUNNER_COVERAGE_HEADER_H_

#include "hiptest/runner/testbed/testbed.h"

// The environment's member "header", from which a report can make the table of functions without
// the suite. Returns null if the bundle's list cannot be read.
json_t *header_json(const struct testbed *testbed, struct text *error);

#endif  // HIPTEST_RUNNER_COVERAGE_HEADER_H_
