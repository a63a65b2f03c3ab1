// The table of a fleet's nodes and devices, and what sets some of them apart from the majority.
#ifndef HIPTEST_RUNNER_REVIEW_FLEET_H_
#define HIPTEST_RUNNER_REVIEW_FLEET_H_

#include "hiptest/runner/results/report.h"

// As page/fleet.js describes it, or null for the results of one device. The report is gathered,
// and has its causes.
json_t *survey_fleet(const struct report *report);
// The survey may be null.
void print_differences(const json_t *fleet);

#endif  // HIPTEST_RUNNER_REVIEW_FLEET_H_
