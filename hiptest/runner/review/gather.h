// Finds results wherever a run left them, and makes one report of them.
#ifndef HIPTEST_RUNNER_REVIEW_GATHER_H_
#define HIPTEST_RUNNER_REVIEW_GATHER_H_

#include "hiptest/runner/results/report.h"

// Starts the problem that stands for a file which could not be read.
#define LOST_RESULTS "results are lost: "

// `path` is a results file, a runner's output folder, or a folder with shards or Bazel's test logs
// below it. The results come sorted by family. Free the report after a failure too.
bool gather_results(struct report *report, const char *path, struct text *error);

#endif  // HIPTEST_RUNNER_REVIEW_GATHER_H_
