// What the commands that run scenarios have in common: a manifest, a selection, and workers.
#ifndef HIPTEST_RUNNER_TESTBED_TESTBED_H_
#define HIPTEST_RUNNER_TESTBED_TESTBED_H_

#include "hiptest/runner/cli/options.h"
#include "hiptest/runner/known_failures/expectations.h"
#include "hiptest/runner/results/report.h"
#include "hiptest/runner/suite/selection.h"
#include "hiptest/runner/supervisor/supervisor.h"

#define SCOPED_TESTBED SCOPED(testbed_free) struct testbed

// Set `options`, and leave the rest zeroed.
struct testbed {
  struct options *options;
  struct manifest manifest;
  struct guide guide;  // Empty until something needs it.
  struct expectations expectations;
  struct selection selection;
  bool runs_self_tests;
  bool has_derived_faults;
  bool premise_is_excused;  // It is false, and a known failure accepts that.
  struct report earlier;    // Of --rerun-failed, or else what an earlier run left in --out.
  struct index earlier_by_label;
  struct supervisor supervisor;
  struct pool *pool;
  struct probe probe;  // Zeroed unless a device is needed.
  struct platform host;
  struct words notes;
};

// Reads the manifest and the known failures. Starts no process yet.
bool testbed_open(struct testbed *testbed, struct text *error);
// Applies the patterns, --tags, --axis, --calls, --rerun-failed and --shard.
bool testbed_select(struct testbed *testbed, struct text *error);
void testbed_probe_rtc(struct testbed *testbed);
bool testbed_probe_devices(struct testbed *testbed, struct text *error);
// Does each of the two if a selected target needs it. First it refuses derived faults where they
// are not safe.
bool testbed_probe(struct testbed *testbed, struct text *error);
// Reads what --out holds, for its durations. Without that, a run is only ordered less well.
void testbed_recall(struct testbed *testbed);
// With --rerun-failed, the seed with which it failed.
uint64_t testbed_first_seed(const struct testbed *testbed, const struct target *target);
// These two may return null.
const struct result *testbed_earlier_result(const struct testbed *testbed, const char *label);
const struct expectation *testbed_expectation(const struct testbed *testbed,
                                              const struct target *target);
json_t *testbed_environment_json(const struct testbed *testbed);
void testbed_free(struct testbed *testbed);

#endif  // HIPTEST_RUNNER_TESTBED_TESTBED_H_
