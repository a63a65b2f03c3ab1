#ifndef HIPTEST_RUNNER_RESULTS_PLATFORMS_H_
#define HIPTEST_RUNNER_RESULTS_PLATFORMS_H_

#include "hiptest/runner/base/json.h"
#include "hiptest/runner/suite/platform.h"

// What the host of a run was, by the environment of its results.
void platform_of_run(struct platform *platform, const json_t *environment);

#endif  // HIPTEST_RUNNER_RESULTS_PLATFORMS_H_
