// What a failure alone says about its suspects, before the rest of the run is heard.
#ifndef HIPTEST_RUNNER_CAUSES_LEADS_H_
#define HIPTEST_RUNNER_CAUSES_LEADS_H_

#include "hiptest/runner/results/report.h"

enum { BEYOND_DOUBT = 1000 };

// Lists them, likeliest first. Returns how much less likely the second is than the first, as a
// logarithm.
double rank_suspects(const struct result *failure, struct words *suspects);
// What a suspect that is not the first costs beyond its place. It may be below 0.
double cost_of_role(const char *function, const char *symptom);

// It only waits or cleans up, as nearly every scenario does.
bool is_routine(const char *function);

#endif  // HIPTEST_RUNNER_CAUSES_LEADS_H_
