// The variables that a run recorded, such as LD_PRELOAD.
#ifndef HIPTEST_RUNNER_REVIEW_VARIABLES_H_
#define HIPTEST_RUNNER_REVIEW_VARIABLES_H_

#include "hiptest/runner/base/json.h"

// Adds their names, unless the list has them. Those that only pick a device are left out.
void list_variables(const json_t *environment, struct words *names);
// The value in quotes, or "unset". The caller frees it.
char *describe_variable(const json_t *environment, const char *name);
void list_variable_differences(const json_t *left, const json_t *right, struct words *differences);

#endif  // HIPTEST_RUNNER_REVIEW_VARIABLES_H_
