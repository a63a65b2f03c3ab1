// Makes the calls of a plan, by the routes of a scenario's own calls.
#ifndef HIPTEST_COMMON_REPRODUCE_REPLAY_H_
#define HIPTEST_COMMON_REPRODUCE_REPLAY_H_

#include "hiptest/common/reproduce/plan.h"
#include "hiptest/common/scenario.h"

// Returns whether the failure showed, in just the way that it was recorded.
bool ht_replay(ht_test *t, const ht_plan *plan);

#endif  // HIPTEST_COMMON_REPRODUCE_REPLAY_H_
