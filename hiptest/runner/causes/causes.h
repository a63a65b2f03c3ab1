// Groups the failures of a report that look like one bug. docs/failures.md tells how.
#ifndef HIPTEST_RUNNER_CAUSES_CAUSES_H_
#define HIPTEST_RUNNER_CAUSES_CAUSES_H_

#include "hiptest/runner/results/report.h"

// Replaces the report's causes, and each result's `cause` and `culprit`. Known failures get none.
void group_failures(struct report *report);
// The same for other results that went wrong. `chosen` has one flag for each result.
void group_chosen(struct report *report, const bool *chosen);

#endif  // HIPTEST_RUNNER_CAUSES_CAUSES_H_
