// A premise is a self-test that many targets rest on. Where it is false they check less, so a run
// tries it first, and reports it once for them all.
#ifndef HIPTEST_RUNNER_TESTBED_PREMISES_H_
#define HIPTEST_RUNNER_TESTBED_PREMISES_H_

#include "hiptest/runner/testbed/testbed.h"

// Prints a line for each that is false. A scenario of the same name reports it, if one is to run.
// A known `fail` or `flaky` of that scenario, or of the premise itself, excuses it. Otherwise it
// becomes a problem of the run.
void testbed_try_premises(struct testbed *testbed);

#endif  // HIPTEST_RUNNER_TESTBED_PREMISES_H_
