// Where and how a run took place.
#ifndef HIPTEST_RUNNER_RESULTS_ENVIRONMENT_H_
#define HIPTEST_RUNNER_RESULTS_ENVIRONMENT_H_

#include "hiptest/runner/cli/options.h"
#include "hiptest/runner/supervisor/supervisor.h"

// The probe is zeroed if no device was opened.
json_t *environment_json(const struct setup *setup, const struct probe *probe,
                         const struct options *options);

// Sets the options that decide a verdict as an earlier run had them, unless they were given. They
// may then point into the environment.
bool inherit_options(struct options *options, const json_t *environment, struct text *error);

// Adds a line for each difference that could explain other results, unless the list has it.
void list_differences(const json_t *left, const json_t *right, struct words *differences);

#endif  // HIPTEST_RUNNER_RESULTS_ENVIRONMENT_H_
