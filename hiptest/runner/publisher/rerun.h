// Joins a rerun with the run that it repeats, so that their one folder holds the whole picture.
#ifndef HIPTEST_RUNNER_PUBLISHER_RERUN_H_
#define HIPTEST_RUNNER_PUBLISHER_RERUN_H_

#include "hiptest/runner/results/report.h"

// Fills in the environment, the remarks and the results of `whole`. The results are shallow copies.
// Those of `earlier` learn where and when they ran.
void join_rerun(struct report *whole, struct report *earlier, const struct report *rerun);

#endif  // HIPTEST_RUNNER_PUBLISHER_RERUN_H_
