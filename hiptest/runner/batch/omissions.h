// What --budget had no time for. Those targets are no results.
#ifndef HIPTEST_RUNNER_BATCH_OMISSIONS_H_
#define HIPTEST_RUNNER_BATCH_OMISSIONS_H_

#include "hiptest/runner/testbed/testbed.h"

// Zeroed, it has none.
struct omissions {
  size_t count, of_smoke;
  struct words packages;  // Of which something was left out.
  struct text slowest;    // The one that had run longest, if any had begun.
  double slowest_seconds;
  bool on_device[HT_MAX_DEVICES];  // Without --each-device, the first stands for all.
};

// `device` is -1 without --each-device. `seconds` is how long it had run.
void omissions_add(struct omissions *omissions, const struct testbed *testbed,
                   const struct target *target, int device, double seconds);
// For a report that no longer has their results. A device that finished nothing must not pass on
// the strength of the others, so that is a problem.
void omissions_report(const struct omissions *omissions, const struct testbed *testbed,
                      struct report *report);
void omissions_free(struct omissions *omissions);

#endif  // HIPTEST_RUNNER_BATCH_OMISSIONS_H_
