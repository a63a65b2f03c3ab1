// The run-time half of `needs`.
#ifndef HIPTEST_COMMON_DEVICE_NEEDS_H_
#define HIPTEST_COMMON_DEVICE_NEEDS_H_

#include "hiptest/common/scenario.h"

// Skips the scenario if the devices lack something that it needs, and fails it if there is none.
void ht_check_needs(ht_test *t);

#endif  // HIPTEST_COMMON_DEVICE_NEEDS_H_
