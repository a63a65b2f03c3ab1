// Shows that repeating something does not make the process grow.
#ifndef HIPTEST_ENDURANCE_KIT_GAUGES_H_
#define HIPTEST_ENDURANCE_KIT_GAUGES_H_

#include "hiptest/endurance/kit/scale.h"

// No window is shorter.
enum { SHORT_WINDOW = 16 };

// Does so many rounds, waits for them, and keeps nothing: it must not call ht_alloc each time.
typedef void workload(ht_test *t, void *state, size_t rounds);

// The heap, mapped memory, device memory, file descriptors and threads each stop growing. One fails
// only if it grows with window after window of rounds, and never while the scenario idles.
void expect_levels_off(ht_test *t, workload *work, void *state, size_t rounds);

#endif  // HIPTEST_ENDURANCE_KIT_GAUGES_H_
