// What it means for a scenario that the runtime, or hiprtc, lacks a function.
#ifndef HIPTEST_COMMON_API_ABSENCE_H_
#define HIPTEST_COMMON_API_ABSENCE_H_

#include "hiptest/common/scenario.h"

// Skips the scenario if the function is newer than the runtime, or is none of this backend's.
// Otherwise the scenario fails.
__attribute__((noreturn)) void ht_end_for_lack_of(ht_test *t, const char *function);

// As 702 for HIP 7.2. A runtime that tells no HIP version is held to that of the headers.
int ht_runtime_release(void);

#endif  // HIPTEST_COMMON_API_ABSENCE_H_
