// Shows that repeating something does not make the process grow.
#ifndef HIPTEST_ENDURANCE_KIT_GAUGES_H_
#define HIPTEST_ENDURANCE_KIT_GAUGES_H_

#include "hiptest/common/hints/leak.h"
#include "hiptest/endurance/kit/scale.h"

// No window is shorter.
enum { SHORT_WINDOW = HT_MAX_SAMPLE_ROUNDS };

// The heap, mapped memory, device memory, file descriptors and threads each stop growing. One fails
// only if it grows with window after window of rounds, and never while the scenario idles.
void expect_levels_off(ht_test *t, ht_repeatable *work, void *state, size_t rounds);

#endif  // HIPTEST_ENDURANCE_KIT_GAUGES_H_
