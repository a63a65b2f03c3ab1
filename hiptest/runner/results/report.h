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
  bool has_no_ordinal;  // It was gathered from a run whose `device` means nothing to the others.
  bool borrows_texts;   // RESULT_COMMON_TEXTS belong to its report.
  double seconds;       // Of all runs.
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
  char *calls, *refusals, *missing_function;                // As an attempt has them.
  char *call, *symptom, *suspects, *subjects, *last_calls;  // As ht_blame has them.
  char *rerun;
  const char *listed_in;          // The file that knows this failure. Borrowed, and not stored.
  char *host, *bus_id, *started;  // Only where the report's environment does not tell them.
  // Its host and its bus id in full, a line for each, once it is gathered. Borrowed, and not
  // stored.
  const char *place;
  const char *culprit;  // The suspect that the whole run points to. Borrowed, and stored as `call`.
  size_t cause;         // Counts from 1. 0 for none.
  ht_figure *figures;
  size_t figure_count;
};

// What is the same for most devices of a fleet, which keeps each text once.
#define RESULT_COMMON_TEXTS(X) \
  X(label)                     \
  X(family) X(axes) X(attributes) X(message) X(missing_need) X(calls) X(refusals) X(host) X(bus_id)

// Failures that look like one bug.
struct cause {
  char *call;  // Null if they point to none.
  char *summary;
  char *other_suspects;  // That all its failures have. May be null.
  size_t count;
  size_t simplest;  // A position among the results.
};

// A family's results are neighbours.
struct report {
  json_t *environment;
  struct result *results;
  size_t count;
  struct words problems;  // What went wrong outside any scenario. These make a run red.
  struct words notes;     // These do not.
  struct cause *causes;   // Largest first. Never read back, as they follow from the results.
  size_t cause_count;
  json_t *texts;               // Its keys are what the results borrow.
  struct words missing_hosts;  // Of a fleet. Not stored.
  bool is_joined;              // It was gathered from a folder of parts. Not stored.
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
// A copy that lives as long as the report, and is the same for equal strings. Null stays null.
char *report_keep_text(struct report *report, const char *string);
void report_forget_causes(struct report *report);
// The promise, source and defined_at of the result's family, or null.
const json_t *report_promise(const struct report *report, const struct result *result);
// With commas between them, likeliest first. Null if it points to no call.
const char *result_suspects(const struct result *result);
// Adds such as " on node7 on device 2", where a report has the target more than once.
void text_add_place(struct text *text, const struct result *result);
// Adds the message, and the last calls under it.
void text_add_failure(struct text *text, const struct result *result);
// The command that writes a program which shows the failure, or null. The caller frees it.
char *reproduce_command(const struct result *result);
// It went without gates, and nothing excuses that.
bool result_lacks_gates(const struct result *result);
void result_add_failed_seed(struct result *result, uint64_t seed);
void result_add_figure(struct result *result, const ht_figure *figure);
void result_free(struct result *result);
void report_free(struct report *report);

#endif  // HIPTEST_RUNNER_RESULTS_REPORT_H_
