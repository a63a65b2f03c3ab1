// What the options mean for a scenario, the same in the runner and in a cc_test.
#ifndef HIPTEST_RUNNER_CLI_SETTINGS_H_
#define HIPTEST_RUNNER_CLI_SETTINGS_H_

#include "hiptest/runner/cli/options.h"
#include "hiptest/runner/known_failures/expectations.h"
#include "hiptest/runner/supervisor/job.h"

// Applies --emulator, --time-scale and --runtime, checks --require, and reads the setup's known
// failures and then the user's.
bool apply_options(const struct options *options, struct setup *setup,
                   struct expectations *expectations, struct text *error);
struct job job_for(const struct target *target, const struct setup *setup,
                   const struct options *options);
// Lists "--name=value" for what a rerun with this seed needs.
void list_rerun_options(const struct options *options, uint64_t seed, struct words *arguments);
// A shell command for this program. `pattern` may be null.
char *rerun_command(const struct options *options, const char *command, const char *pattern,
                    uint64_t seed);

#endif  // HIPTEST_RUNNER_CLI_SETTINGS_H_
