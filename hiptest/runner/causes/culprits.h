// Picks, for each failure, the suspect that best explains the run as a whole.
#ifndef HIPTEST_RUNNER_CAUSES_CULPRITS_H_
#define HIPTEST_RUNNER_CAUSES_CULPRITS_H_

#include "hiptest/runner/causes/evidence.h"

// Sets the `culprit` of each failure that has a suspect. The report keeps the names.
void choose_culprits(struct report *report, const struct members *failures,
                     const struct evidence *evidence);

#endif  // HIPTEST_RUNNER_CAUSES_CULPRITS_H_
