// What the failures of a cause have in common, and the passes beside them do not.
#ifndef HIPTEST_RUNNER_CAUSES_CONDITIONS_H_
#define HIPTEST_RUNNER_CAUSES_CONDITIONS_H_

#include "hiptest/runner/causes/evidence.h"

// Adds such as ", only when memory is pinned, only on device 2", or nothing. The members have
// their culprits.
void text_add_conditions(struct text *text, const struct members *members,
                         const struct evidence *evidence);

#endif  // HIPTEST_RUNNER_CAUSES_CONDITIONS_H_
