#include "hiptest/runner/batch/batch.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#include "hiptest/runner/base/clock.h"
#include "hiptest/runner/base/escape.h"
#include "hiptest/runner/base/files.h"
#include "hiptest/runner/base/interrupt.h"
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

enum { TEXT_BUDGET_MEBIBYTES = 24, SHORTENED_LENGTH = 200 };

static const double tick_seconds = 0.1;

// One selected target. Its job goes back into the queue for each repeat.
struct entry {
  struct job job;
  struct batch *batch;
  struct result *result;
  const struct expectation *expectation;
  double estimate;
  bool pending;
};

struct batch {
  struct testbed *testbed;
  struct report report;
  struct entry *entries;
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

static void conclude(struct entry *entry) {
  struct batch *batch = entry->batch;
  struct result *result = entry->result;
  result_conclude(result, entry->expectation);
  entry->pending = false;
  batch->pending--;
  progress_add_result(&batch->progress, result);
  if (status_is_expected(result->status)) return;
  const struct options *options = batch->testbed->options;
  result->rerun = batch->testbed->runs_self_tests
                      ? rerun_command(options, "probe", NULL, result->seed)
                      : rerun_command(options, "run", result->label, result->seed);
  batch->failed_fast |= options->fail_fast;
}

static void take_attempt(struct job *job, struct attempt *attempt) {
  struct entry *entry = job->owner;
  struct batch *batch = entry->batch;
  const struct options *options = batch->testbed->options;
  const size_t size_before = text_size(entry->result);
  if (attempt->status == STATUS_NOT_RUN && pool_start_hang(batch->testbed->pool)) return;
  bool again = result_record(entry->result, job, attempt, &options->require);
  entry->result->blocking_excused =
      entry->result->without_gates && batch->testbed->premise_is_excused;
  keep_within_budget(batch, entry->result, size_before);
  batch->progress.done_work += entry->estimate;
  again = again && entry->result->runs < options->repeat &&
          !(options->fail_fast && result_is_doomed(entry->result, entry->expectation));
  if (again) {
    job->seed++;
    pool_submit(batch->testbed->pool, job);
  } else {
    conclude(entry);
  }
  if (batch->failed_fast) pool_cancel(batch->testbed->pool, NULL);
}

static uint64_t first_seed(const struct testbed *testbed, const struct target *target) {
  const struct options *options = testbed->options;
  const struct result *earlier = testbed_earlier_result(testbed, target->label);
  const bool reproduce = options->rerun_failed && !words_contain(&options->given, "seed");
  return reproduce && earlier && earlier->seed <= MAX_SEED ? earlier->seed : options->seed;
}

static void plan(struct batch *batch) {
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
  report->count = testbed->selection.count;
  report->results = allocate(report->count, sizeof *report->results);
  batch->entries = allocate(report->count, sizeof *batch->entries);
  double work = 0;
  for (size_t i = 0; i < report->count; i++) {
    const struct target *target = testbed->selection.targets[i];
    struct entry *entry = &batch->entries[i];
    *entry = (struct entry){.job = job_for(target, &testbed->manifest.setup, options),
                            .batch = batch,
                            .result = &report->results[i],
                            .expectation = testbed_expectation(testbed, target),
                            .estimate = estimate_duration(testbed, target)};
    entry->job.seed = first_seed(testbed, target);
    entry->job.should_fail = expectation_allows_fail(entry->expectation);
    entry->job.finished = take_attempt;
    entry->job.owner = entry;
    entry->pending = result_begin(entry->result, target, entry->expectation, entry->job.seed);
    entry->result->emulated =
        entry->pending && testbed->host.emulated && job_uses_runtime(&entry->job);
    batch->pending += entry->pending;
    if (entry->pending) work += entry->estimate * (double)options->repeat;
  }
  progress_start(&batch->progress, report->count, work);
}

static void submit_all(struct batch *batch) {
  size_t *order = order_selection(batch->testbed);
  for (size_t i = 0; i < batch->report.count; i++) {
    struct entry *entry = &batch->entries[order[i]];
    if (entry->pending) {
      pool_submit(batch->testbed->pool, &entry->job);
    } else {
      progress_add_result(&batch->progress, entry->result);
    }
  }
  free(order);
}

// Leaves in `cause` why it stopped early.
static void work_through(struct batch *batch, struct text *cause) {
  const struct pool *pool = batch->testbed->pool;
  while (batch->pending && !batch->failed_fast && !was_interrupted() && !batch->write_failed &&
         !pool_start_hang(pool)) {
    supervisor_step(&batch->testbed->supervisor, tick_seconds, NULL, 0);
    progress_tick(&batch->progress);
    batch->write_failed = !publisher_tick(batch->publisher, &batch->report, cause);
  }
  if (batch->write_failed || !batch->pending) return;
  const char *hang = pool_start_hang(pool);
  text_add(cause, "%s", batch->failed_fast ? "--fail-fast" : hang ? hang : "interrupted");
}

static void abandon_the_rest(struct batch *batch, const char *cause) {
  pool_cancel(batch->testbed->pool, NULL);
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
}

// Writes that nothing has run, so that an older run's passes do not stand in --out. With a
// `refusal`, nothing will.
static bool publish_plan(struct testbed *testbed, struct publisher *publisher, const char *refusal,
                         struct text *error) {
  if (!publisher->folder) return true;
  SCOPED(batch_free) struct batch batch = {.testbed = testbed};
  plan(&batch);
  if (!refusal) return publisher_update(publisher, &batch.report, error);
  words_adopt(&batch.report.problems, format_string(STOPPED_EARLY "%s", refusal));
  publisher_finish(publisher, &batch.report);
  return true;
}

// A worker can hang as it exits, so the results go out first.
static void end_workers(struct batch *batch, bool stopped_early) {
  SCOPED_TEXT ignored = {0};  // The last write reports it.
  publisher_update(batch->publisher, &batch->report, &ignored);
  fflush(stdout);
  supervisor_finish(&batch->testbed->supervisor);
  words_add_all(&batch->report.problems, &batch->testbed->supervisor.incidents);
  if (was_interrupted() && !stopped_early) words_add(&batch->report.problems, INTERRUPTED_AT_EXIT);
}

int run_batch(struct testbed *testbed, double started, struct text *error) {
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
  SCOPED(batch_free) struct batch batch = {.testbed = testbed, .publisher = &publisher};
  plan(&batch);
  submit_all(&batch);
  SCOPED_TEXT cause = {0};
  work_through(&batch, &cause);
  if (cause.length) abandon_the_rest(&batch, cause.bytes);
  progress_erase(&batch.progress);
  end_workers(&batch, cause.length);

  write_files(&batch);
  if (publisher.earlier) {
    words_adopt(&batch.report.notes, format_string("this is the rerun's verdict; %s keeps the rest "
                                                   "of the earlier run too",
                                                   publisher.folder));
  }
  group_failures(&batch.report);
  print_summary(&batch.report, monotonic_seconds() - started);
  return report_exit_status(&batch.report);
}
