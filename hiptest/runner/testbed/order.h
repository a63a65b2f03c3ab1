// The order in which targets start.
#ifndef HIPTEST_RUNNER_TESTBED_ORDER_H_
#define HIPTEST_RUNNER_TESTBED_ORDER_H_

#include "hiptest/runner/testbed/testbed.h"

// Seconds for one run: as measured by the earlier run, or else guessed from the target's tags.
double estimate_duration(const struct testbed *testbed, const struct target *target);
// Returns positions in the selection, for the caller to free. The longest come first, so that no
// worker is left alone with one at the end. With --shuffle, the seed decides.
size_t *order_selection(const struct testbed *testbed);
// Returns 0 to `count` - 1 for the caller to free: in order, unless --shuffle is given.
size_t *list_positions(size_t count, const struct options *options);

#endif  // HIPTEST_RUNNER_TESTBED_ORDER_H_
