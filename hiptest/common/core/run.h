// Runs one scenario from start to verdict.
#ifndef HIPTEST_COMMON_CORE_RUN_H_
#define HIPTEST_COMMON_CORE_RUN_H_

#include "hiptest/common/execution.h"
#include "hiptest/common/scenario.h"

// A strict scenario must recognize the value of each axis.
void ht_run(void (*body)(ht_test *t), bool is_strict, const ht_request *request,
            ht_outcome *outcome);

// Runs the scenario that the request names. It fails if the table has none of that name.
void ht_run_from_table(const ht_scenario *const *begin, const ht_scenario *const *end,
                       bool is_strict, const ht_request *request, ht_outcome *outcome);

#endif  // HIPTEST_COMMON_CORE_RUN_H_
