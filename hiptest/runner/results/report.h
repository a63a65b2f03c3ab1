// The results of a run, as results.json holds them.
#ifndef HIPTEST_RUNNER_RESULTS_REPORT_H_
#define HIPTEST_RUNNER_RESULTS_REPORT_H_

#include "hiptest/common/execution.h"
#include "hiptest/runner/base/json.h"
#include "hiptest/runner/suite/status.h"

#define SCOPED_REPORT SCOPED(report_free) struct report

// Starts a problem that a rerun of the targets which are not-run puts right.
#define STOPPED_EARLY "the run stopped early: "
#define WITHOUT_GATES "launches blocked, so some results did not check the order of their work"
#define INTERRUPTED_AT_EXIT "the run was interrupted while it waited for a worker to exit"

enum { MAX_FAILED_SEEDS = 32 };

// One target, over all its repeats. The details are those of the first run that went worst. Any
// string but the label may be null.
struct result {
  char *label;
  char *family;
  char *axes;
  char *attributes;
  enum status status;
  enum status observed;     // The status before known failures were applied.
  bool breaks_requirement;  // A skip that --require forbids, which no known failure excuses.
  bool blanket;             // A known failure whose entry would excuse a dead runtime as well.
  bool without_gates;       // Launches block, so it checked less than it should.
  bool blocking_excused;    // A known failure accepts that.
  double seconds;           // Of all runs.
  uint64_t runs;
  uint64_t failed_runs;
  uint64_t *failed_seeds;  // The first few.
  size_t failed_seed_count;

  uint64_t seed;
  uint64_t checks;
  int device;     // -1 for none.
  bool emulated;  // Its device was an emulator's.
  char *message;
  char *output;
  char *missing_need;
  char *calls, *refusals, *missing_function;     // As an attempt has them.
  char *call, *symptom, *suspects, *last_calls;  // As ht_blame has them.
  char *rerun;
  const char *listed_in;          // The file that knows this failure. Borrowed, and not stored.
  char *host, *bus_id, *started;  // Only where the report's environment does not tell them.
  char *identity;  // Its label, host and GPU in full, once it is gathered. Not stored.
  ht_figure *figures;
  size_t figure_count;
};

// A family's results are neighbours.
struct report {
  json_t *environment;
  struct result *results;
  size_t count;
  struct words problems;  // What went wrong outside any scenario. These make a run red.
  struct words notes;     // These do not.
  bool is_joined;         // It was gathered from a folder of parts. Not stored.
};

struct tally {
  size_t by_status[STATUS_COUNT];
  size_t checked;     // Ran to a verdict, and is no known failure.
  size_t unexpected;  // Not-run included.
  size_t blanket;
  // Checked, or known to fail under an entry that is no blanket. Once a blanket excuses a target
  // on a device, only those on a device count.
  size_t telling;
};

bool environment_is_emulated(const json_t *environment);
bool environment_has_devices(const json_t *environment);
// Such as "amd" or "amd (emulated)". The caller frees it.
char *describe_backend(const json_t *environment);
struct tally tally_results(const struct result *results, size_t count);
bool report_is_green(const struct report *report);
// One shard may well hold only skips, so only the whole run has to check something.
bool report_checked_nothing(const struct report *report);
int report_exit_status(const struct report *report);
// How many results from `first` on belong to its family.
size_t report_family_size(const struct report *report, size_t first);
// For a report that is put together from others, where the failure of the premise may be missing:
// adds the problem WITHOUT_GATES if a result lacks them.
void report_check_gates(struct report *report);
// It went without gates, and nothing excuses that.
bool result_lacks_gates(const struct result *result);
void result_add_failed_seed(struct result *result, uint64_t seed);
void result_add_figure(struct result *result, const ht_figure *figure);
void result_free(struct result *result);
void report_free(struct report *report);

#endif  // HIPTEST_RUNNER_RESULTS_REPORT_H_
