// Which devices can run the code that a build holds.
#ifndef HIPTEST_RUNNER_SUITE_ARCHITECTURE_H_
#define HIPTEST_RUNNER_SUITE_ARCHITECTURE_H_

#include "hiptest/common/execution.h"
#include "hiptest/runner/suite/setup.h"

// Adds the name without features such as ":xnack-", unless the list has it.
void add_processor(struct words *processors, const char *architecture);
// Fails with the flag that fixes it, unless the build has code for every device.
bool check_code_for_devices(const struct setup *setup, const ht_environment *environment,
                            struct text *error);

#endif  // HIPTEST_RUNNER_SUITE_ARCHITECTURE_H_
