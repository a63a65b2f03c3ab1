#include "hiptest/runner/batch/batch.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#include "hiptest/runner/base/clock.h"
#include "hiptest/runner/base/escape.h"
#include "hiptest/runner/base/files.h"
#include "hiptest/runner/base/interrupt.h"
#include "hiptest/runner/batch/node.h"
#include "hiptest/runner/batch/omissions.h"
#include "hiptest/runner/batch/remarks.h"
#include "hiptest/runner/causes/causes.h"
#include "hiptest/runner/causes/draft.h"
#include "hiptest/runner/cli/settings.h"
#include "hiptest/runner/coverage/header.h"
#include "hiptest/runner/publisher/publisher.h"
#include "hiptest/runner/results/console.h"
#include "hiptest/runner/results/verdict.h"
#include "hiptest/runner/testbed/order.h"
#include "hiptest/runner/testbed/premises.h"
#include "hiptest/runner/testbed/progress.h"
#include "hiptest/runner/testbed/telling.h"

enum { TEXT_BUDGET_MEBIBYTES = 24, SHORTENED_LENGTH = 200 };

static const double tick_seconds = 0.1;
// So close to the end of a budget, only the last write is made.
static const double closing_seconds = 1;

// One selected target, with --each-device on one device. Its job goes back into the queue for each
// repeat.
struct entry {
  struct job job;
  struct batch *batch;
  struct result *result;
  const struct expectation *expectation;
  double estimate;
  bool pending;
  struct seat seat;   // Its device is -1 if the supervisor chooses.
  struct pool *pool;  // Null until it is submitted.
};

struct batch {
  struct testbed *testbed;
  struct report report;
  struct entry *entries;
  size_t *order;  // Positions among the entries.
  struct node node;
  size_t pending_singles[2];  // With --each-device, by wave.
  int paired_waves;
  size_t pending;
  size_t text_bytes;
  bool failed_fast;
  bool write_failed;
  struct progress progress;
  struct publisher *publisher;
};

static size_t text_size(const struct result *result) {
  return strlen(or_empty(result->message)) + strlen(or_empty(result->output));
}

// A runtime that fails everything, at length, must not exhaust the runner's memory.
static void keep_within_budget(struct batch *batch, struct result *result, size_t size_before) {
  batch->text_bytes -= size_before;
  const size_t size = text_size(result);
  if (size > size_before && size > SHORTENED_LENGTH &&
      batch->text_bytes + size > TEXT_BUDGET_MEBIBYTES * MEBIBYTE) {
    struct text shortened = {0};
    text_add_printable(&shortened, or_empty(result->message), SHORTENED_LENGTH);
    text_add(&shortened, "\n[shortened, as this run has over %d MiB of text]",
             TEXT_BUDGET_MEBIBYTES);
    free(result->message);
    free(result->output);
    result->message = text_take(&shortened);
    result->output = NULL;
  }
  batch->text_bytes += text_size(result);
}

// With --each-device, a target for two devices waits until those for one have shown which are
// sound. Within a budget, the smoke set is a wave of its own.
static int wave_of(const struct entry *entry) {
  return entry->batch->testbed->options->budget && !target_has_tag(entry->job.target, "smoke");
}

static bool is_single(const struct entry *entry) {
  return entry->seat.device >= 0 && target_device_count(entry->job.target) == 1;
}

static bool is_pair(const struct entry *entry) {
  return entry->seat.device >= 0 && !is_single(entry);
}

static void conclude(struct entry *entry) {
  struct batch *batch = entry->batch;
  struct result *result = entry->result;
  result_conclude(result, entry->expectation);
  entry->pending = false;
  batch->pending--;
  batch->pending_singles[wave_of(entry)] -= is_single(entry);
  progress_add_result(&batch->progress, result);
  if (status_is_expected(result->status)) return;
  const struct options *options = batch->testbed->options;
  result->rerun = batch->testbed->runs_self_tests
                      ? rerun_command(options, "probe", NULL, result->seed)
                      : rerun_command(options, "run", result->label, result->seed);
  batch->failed_fast |= options->fail_fast;
  if (entry->seat.device < 0) return;
  result->rerun = node_command(&batch->node, entry->seat, result->rerun);
  batch->node.unexpected[entry->seat.device]++;
}

static void take_attempt(struct job *job, struct attempt *attempt) {
  struct entry *entry = job->owner;
  struct batch *batch = entry->batch;
  const struct options *options = batch->testbed->options;
  const size_t size_before = text_size(entry->result);
  if (attempt->status == STATUS_NOT_RUN && pool_start_hang(batch->testbed->pool)) return;
  if (entry->seat.device >= 0) node_locate(&batch->node, entry->seat, attempt);
  bool again = result_record(entry->result, job, attempt, &options->require);
  entry->result->blocking_excused =
      entry->result->without_gates && batch->testbed->premise_is_excused;
  keep_within_budget(batch, entry->result, size_before);
  batch->progress.done_work += entry->estimate;
  again = again && entry->result->runs < options->repeat &&
          !(options->fail_fast && result_is_doomed(entry->result, entry->expectation));
  if (again) {
    job->seed++;
    pool_submit(entry->pool, job);
  } else {
    conclude(entry);
  }
  if (batch->failed_fast) supervisor_cancel(&batch->testbed->supervisor);
}

// 0 if the supervisor chooses.
static int seat_count(const struct testbed *testbed, const struct target *target) {
  const bool apart = testbed->options->each_device && target_device_count(target) > 0;
  return apart ? testbed->probe.environment.device_count : 0;
}

static void plan_entry(struct batch *batch, size_t position, const struct target *target,
                       int device) {
  const struct testbed *testbed = batch->testbed;
  struct entry *entry = &batch->entries[position];
  *entry = (struct entry){.job = job_for(target, &testbed->manifest.setup, testbed->options),
                          .batch = batch,
                          .result = &batch->report.results[position],
                          .expectation = testbed_expectation(testbed, target),
                          .estimate = estimate_duration(testbed, target),
                          .seat = {device, device}};
  entry->job.seed = testbed_first_seed(testbed, target);
  entry->job.should_fail = expectation_allows_fail(entry->expectation);
  entry->job.finished = take_attempt;
  entry->job.owner = entry;
  entry->pending = result_begin(entry->result, target, entry->expectation, entry->job.seed);
  entry->result->emulated =
      entry->pending && testbed->host.emulated && job_uses_runtime(&entry->job);
  batch->pending += entry->pending;
  batch->pending_singles[wave_of(entry)] += entry->pending && is_single(entry);
  if (device < 0) return;
  entry->result->device = device;
  entry->result->bus_id = copy_string(testbed->probe.environment.devices[device].bus_id);
}

// A target's entries are neighbours, in the results and in the order.
static void plan_entries(struct batch *batch, bool will_run) {
  const struct testbed *testbed = batch->testbed;
  const struct selection *selection = &testbed->selection;
  size_t *firsts = allocate(selection->count + 1, sizeof *firsts);
  for (size_t i = 0; i < selection->count; i++) {
    const int seats = seat_count(testbed, selection->targets[i]);
    firsts[i + 1] = firsts[i] + (seats ? (size_t)seats : 1);
  }
  const size_t count = batch->report.count = firsts[selection->count];
  batch->report.results = allocate(count, sizeof *batch->report.results);
  batch->entries = allocate(count, sizeof *batch->entries);
  for (size_t i = 0; i < selection->count; i++) {
    const bool is_seated = seat_count(testbed, selection->targets[i]);
    for (size_t k = firsts[i]; k < firsts[i + 1]; k++) {
      plan_entry(batch, k, selection->targets[i], is_seated ? (int)(k - firsts[i]) : -1);
    }
  }
  if (will_run) {
    const bool by_telling = testbed->options->budget && !testbed->options->shuffle;
    size_t *order = by_telling ? order_by_telling(testbed) : order_selection(testbed);
    size_t *next = batch->order = allocate(count, sizeof *batch->order);
    for (size_t i = 0; i < selection->count; i++) {
      for (size_t k = firsts[order[i]]; k < firsts[order[i] + 1]; k++) *next++ = k;
    }
    free(order);
  }
  free(firsts);
}

static void plan(struct batch *batch, bool will_run) {
  const struct testbed *testbed = batch->testbed;
  const struct options *options = testbed->options;
  struct report *report = &batch->report;
  report->environment = testbed_environment_json(testbed);
  SCOPED_TEXT ignored = {0};  // Without the header, the page only lacks its table of functions.
  json_object_set_new(report->environment, "header", header_json(testbed, &ignored));
  if (options->faults.count) {
    json_object_set_new(report->environment, "fault", printable_json(options->fault_names.bytes));
  }
  words_add_all(&report->notes, &testbed->notes);
  plan_entries(batch, will_run);
  double work = 0;
  for (size_t i = 0; i < report->count; i++) {
    if (batch->entries[i].pending) work += batch->entries[i].estimate * (double)options->repeat;
  }
  progress_start(&batch->progress, report->count, work);
  batch->progress.is_silent = options->quiet;
  batch->progress.deadline = testbed->supervisor.deadline;
}

static void submit(struct entry *entry) {
  struct batch *batch = entry->batch;
  entry->pool =
      entry->seat.device < 0 ? batch->testbed->pool : node_pool(&batch->node, entry->seat);
  pool_submit(entry->pool, &entry->job);
}

static void submit_all(struct batch *batch) {
  for (size_t i = 0; i < batch->report.count; i++) {
    struct entry *entry = &batch->entries[batch->order[i]];
    if (!entry->pending) {
      progress_add_result(&batch->progress, entry->result);
    } else if (!is_pair(entry)) {
      submit(entry);
    }
  }
}

static void submit_pairs_that_are_due(struct batch *batch) {
  for (int *wave = &batch->paired_waves; *wave < 2 && !batch->pending_singles[*wave]; ++*wave) {
    for (size_t i = 0; i < batch->report.count; i++) {
      struct entry *entry = &batch->entries[batch->order[i]];
      if (!entry->pending || !is_pair(entry) || wave_of(entry) != *wave) continue;
      entry->seat = node_pair(&batch->node, entry->seat.device);
      submit(entry);
    }
  }
}

static bool is_closing(const struct batch *batch) {
  const double deadline = batch->testbed->supervisor.deadline;
  return deadline > 0 && monotonic_seconds() > deadline - closing_seconds;
}

// Leaves in `cause` why it stopped early, unless the budget ran out.
static void work_through(struct batch *batch, struct text *cause) {
  struct supervisor *supervisor = &batch->testbed->supervisor;
  const struct pool *pool = batch->testbed->pool;
  while (batch->pending && !batch->failed_fast && !was_interrupted() && !batch->write_failed &&
         !pool_start_hang(pool)) {
    if (supervisor_is_overdue(supervisor)) return;
    submit_pairs_that_are_due(batch);
    supervisor_step(supervisor, tick_seconds, NULL, 0);
    progress_tick(&batch->progress);
    batch->write_failed =
        !is_closing(batch) && !publisher_tick(batch->publisher, &batch->report, cause);
  }
  if (batch->write_failed || !batch->pending) return;
  const char *hang = pool_start_hang(pool);
  text_add(cause, "%s", batch->failed_fast ? "--fail-fast" : hang ? hang : "interrupted");
}

static void abandon_the_rest(struct batch *batch, const char *cause) {
  supervisor_cancel(&batch->testbed->supervisor);
  if (!batch->failed_fast) {
    words_adopt(&batch->report.problems, format_string(STOPPED_EARLY "%s", cause));
  }
  for (size_t i = 0; i < batch->report.count; i++) {
    struct entry *entry = &batch->entries[i];
    if (!entry->pending) continue;
    struct result *result = entry->result;
    if (result_is_doomed(result, entry->expectation)) {
      conclude(entry);
      continue;
    }
    struct text message = {0};
    text_add(&message, STOPPED_EARLY "%.*s", (int)strcspn(cause, "\n"), cause);
    if (result->runs) {
      text_add(&message, ", after %" PRIu64 " of this target's %" PRIu64 " runs", result->runs,
               batch->testbed->options->repeat);
    }
    free(result->message);
    result->message = text_take(&message);
  }
}

// A failure that only awaits its rerun alone must not be lost with the time.
static double settle_unfinished(struct entry *entry) {
  SCOPED_ATTEMPT attempt = {0};
  const bool has_begun = entry->pool && pool_peek(entry->pool, &entry->job, &attempt);
  if (has_begun && status_is_failure(attempt.status) && !entry->expectation) {
    text_add(&attempt.message, "\nThe budget left no time to rerun it alone.");
    if (entry->seat.device >= 0) attempt.device = entry->seat.device;
    result_record(entry->result, &entry->job, &attempt, &entry->batch->testbed->options->require);
  }
  if (entry->result->runs) conclude(entry);
  return attempt.seconds;
}

// Ends the entries, too.
static void leave_out_the_rest(struct batch *batch) {
  SCOPED(omissions_free) struct omissions omissions = {0};
  struct report *report = &batch->report;
  size_t kept = 0;
  for (struct entry *entry = batch->entries; entry < batch->entries + report->count; entry++) {
    const double seconds = entry->pending ? settle_unfinished(entry) : 0;
    if (entry->pending) {
      omissions_add(&omissions, batch->testbed, entry->job.target, entry->seat.device, seconds);
      result_free(entry->result);
    } else {
      report->results[kept++] = *entry->result;
    }
  }
  supervisor_cancel(&batch->testbed->supervisor);
  report->count = kept;
  omissions_report(&omissions, batch->testbed, report);
}

static void write_files(struct batch *batch) {
  const struct testbed *testbed = batch->testbed;
  const char *draft = testbed->options->write_expectations;
  struct text problem = {0};
  if (draft && !write_draft(&batch->report, &testbed->manifest.scenarios, draft, &problem)) {
    words_adopt(&batch->report.problems, text_take(&problem));
  }
  publisher_finish(batch->publisher, &batch->report);
}

static void batch_free(struct batch *batch) {
  report_free(&batch->report);
  free(batch->entries);
  free(batch->order);
}

// Writes that nothing has run, so that an older run's passes do not stand in --out. With a
// `refusal`, nothing will.
static bool publish_plan(struct testbed *testbed, struct publisher *publisher, const char *refusal,
                         struct text *error) {
  if (!publisher->folder) return true;
  SCOPED(batch_free) struct batch batch = {.testbed = testbed};
  plan(&batch, false);
  if (!refusal) return publisher_update(publisher, &batch.report, error);
  words_adopt(&batch.report.problems, format_string(STOPPED_EARLY "%s", refusal));
  publisher_finish(publisher, &batch.report);
  return true;
}

// A worker can hang as it exits, so the results go out first.
static void end_workers(struct batch *batch, bool stopped_early) {
  SCOPED_TEXT ignored = {0};  // The last write reports it.
  if (!is_closing(batch)) publisher_update(batch->publisher, &batch->report, &ignored);
  fflush(stdout);
  supervisor_finish(&batch->testbed->supervisor);
  words_add_all(&batch->report.problems, &batch->testbed->supervisor.incidents);
  if (was_interrupted() && !stopped_early) words_add(&batch->report.problems, INTERRUPTED_AT_EXIT);
}

int run_batch(struct testbed *testbed, double started, struct report *report, struct text *error) {
  const struct options *options = testbed->options;
  SCOPED_PUBLISHER publisher = {0};
  if (!publisher_open(&publisher, testbed->options, &testbed->earlier, error) ||
      !publish_plan(testbed, &publisher, NULL, error)) {
    return EXIT_WRONG_CALL;
  }
  if (!testbed->runs_self_tests && !testbed_probe(testbed, error)) {
    publish_plan(testbed, &publisher, text_string(error), error);
    return was_interrupted() ? EXIT_NOT_AS_EXPECTED : EXIT_WRONG_CALL;
  }
  if (!testbed->runs_self_tests) testbed_try_premises(testbed);
  SCOPED(batch_free)
  struct batch batch = {.testbed = testbed, .publisher = &publisher, .node.testbed = testbed};
  plan(&batch, true);
  submit_all(&batch);
  SCOPED_TEXT cause = {0};
  work_through(&batch, &cause);
  if (cause.length) {
    abandon_the_rest(&batch, cause.bytes);
  } else if (options->budget) {
    leave_out_the_rest(&batch);
  }
  progress_erase(&batch.progress);
  end_workers(&batch, cause.length);

  add_promises(&batch.report, &testbed->guide, &testbed->manifest);
  add_remarks(&batch.report, testbed);
  check_recorded_calls(&batch.report, testbed);
  write_files(&batch);
  if (publisher.earlier) {
    words_adopt(&batch.report.notes, format_string("this is the rerun's verdict; %s keeps the rest "
                                                   "of the earlier run too",
                                                   publisher.folder));
  }
  group_failures(&batch.report);
  if (options->quiet) {
    print_verdict_line(&batch.report, testbed, monotonic_seconds() - started);
  } else {
    print_summary(&batch.report, monotonic_seconds() - started);
  }
  const int status = report_exit_status(&batch.report);
  if (report) {
    *report = batch.report;
    batch.report = (struct report){0};
  }
  return status;
}
