// Finds a few patterns that match some targets of a suite, and none of some others.
#ifndef HIPTEST_RUNNER_KNOWN_FAILURES_FOLDING_H_
#define HIPTEST_RUNNER_KNOWN_FAILURES_FOLDING_H_

#include "hiptest/runner/suite/manifest.h"

enum wish { MUST_NOT_MATCH, MAY_MATCH, MUST_MATCH };

// `wishes` has one for each target. With `within_families`, no pattern is wider than a family.
void fold_targets(const struct suite *suite, const enum wish *wishes, bool within_families,
                  struct words *patterns);

#endif  // HIPTEST_RUNNER_KNOWN_FAILURES_FOLDING_H_
