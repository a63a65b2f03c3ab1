// Environments, as lists of "NAME=value".
#ifndef HIPTEST_RUNNER_SUPERVISOR_VARIABLES_H_
#define HIPTEST_RUNNER_SUPERVISOR_VARIABLES_H_

#include "hiptest/runner/base/words.h"

// Adds those of this process.
void variables_inherit(struct words *variables);
// "" for one that is not set.
const char *variable_get(const struct words *variables, const char *name);
void variable_set(struct words *variables, const char *name, const char *value);
// Joins two lists of paths, of which either may be empty or the variable's own value.
void variable_set_paths(struct words *variables, const char *name, const char *first,
                        const char *second);

#endif  // HIPTEST_RUNNER_SUPERVISOR_VARIABLES_H_
