// The order of a run that may not get far: what tells most about a runtime comes first.
#ifndef HIPTEST_RUNNER_TESTBED_TELLING_H_
#define HIPTEST_RUNNER_TESTBED_TELLING_H_

#include "hiptest/runner/testbed/testbed.h"

// Returns positions in the selection, for the caller to free. The smoke set leads, starting with
// one target of each package. The others follow by the axis values that they add, for their time.
size_t *order_by_telling(const struct testbed *testbed);

#endif  // HIPTEST_RUNNER_TESTBED_TELLING_H_
