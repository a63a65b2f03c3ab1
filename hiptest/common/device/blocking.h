// Finds out whether the host waits in a launch, for that kernel or for the ones before it.
#ifndef HIPTEST_COMMON_DEVICE_BLOCKING_H_
#define HIPTEST_COMMON_DEVICE_BLOCKING_H_

#include "hiptest/common/check.h"

// `counter` is a word of pinned memory for this function alone, and `counter_on_device` its alias.
// No gate may be closed.
hipError_t ht_try_launches(const ht_test *t, hipStream_t stream, unsigned *counter,
                           const unsigned *counter_on_device, bool *they_block);

#endif  // HIPTEST_COMMON_DEVICE_BLOCKING_H_
