// Turns a target's attempts into its result. The runner and the cc_tests both judge through this.
#ifndef HIPTEST_RUNNER_RESULTS_VERDICT_H_
#define HIPTEST_RUNNER_RESULTS_VERDICT_H_

#include "hiptest/runner/known_failures/expectations.h"
#include "hiptest/runner/results/report.h"
#include "hiptest/runner/supervisor/job.h"

// Starts a result as not-run. Returns false when the target is not to run, and is now a skip.
// Here and below, the expectation may be null.
bool result_begin(struct result *result, const struct target *target,
                  const struct expectation *expectation, uint64_t seed);
// Adds one repeat. Skips caused by a `required` tag fail. Returns whether more repeats make sense.
bool result_record(struct result *result, const struct job *job, const struct attempt *attempt,
                   const struct words *required);
// As an entry of known failures sees it. It points into the result.
struct failure failure_of(const struct result *result);
// Whether an attempt so far has gone wrong in a way that the expectation does not cover.
bool result_is_doomed(const struct result *result, const struct expectation *expectation);
// Sets the status. Call it once, after the last repeat.
void result_conclude(struct result *result, const struct expectation *expectation);

#endif  // HIPTEST_RUNNER_RESULTS_VERDICT_H_
