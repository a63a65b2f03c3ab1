// Shows how far a run is: one line that updates on a terminal, and a line for each result in a log.
#ifndef HIPTEST_RUNNER_TESTBED_PROGRESS_H_
#define HIPTEST_RUNNER_TESTBED_PROGRESS_H_

#include "hiptest/runner/results/report.h"
#include "hiptest/runner/supervisor/supervisor.h"

struct progress {
  bool on_terminal;
  bool is_silent;
  bool line_is_drawn;
  size_t total, done, unexpected;
  double total_work, done_work;  // In any one unit.
  double started, last_shown;
  double deadline;  // Of a budget, or 0.
};

void progress_start(struct progress *progress, size_t total, double total_work);
void progress_add_result(struct progress *progress, const struct result *result);
// Call this often. It writes only a few times a second.
void progress_tick(struct progress *progress);
void progress_erase(struct progress *progress);
// Runs jobs of equal weight, which each raise `done`, until all have or the run is interrupted.
void progress_await(struct progress *progress, struct supervisor *supervisor);

#endif  // HIPTEST_RUNNER_TESTBED_PROGRESS_H_
