// What a failure alone says about its suspects, before the rest of the run is heard.
#ifndef HIPTEST_RUNNER_CAUSES_LEADS_H_
#define HIPTEST_RUNNER_CAUSES_LEADS_H_

#include "hiptest/runner/results/report.h"

// Lists them, likeliest first.
void rank_suspects(const struct result *failure, struct words *suspects);
// How much less likely the one in that place is than the first, as a logarithm.
double cost_of_suspect(const struct result *failure, const struct words *suspects, size_t place);

// It only waits or cleans up, as nearly every scenario does.
bool is_routine(const char *function);

#endif  // HIPTEST_RUNNER_CAUSES_LEADS_H_
