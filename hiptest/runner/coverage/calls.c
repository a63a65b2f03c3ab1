#include "hiptest/runner/coverage/calls.h"

#include <stdlib.h>

#include "hiptest/runner/base/interrupt.h"
#include "hiptest/runner/cli/settings.h"
#include "hiptest/runner/results/verdict.h"

static void keep_result(struct job *job, struct attempt *attempt) {
  struct call_record *record = job->owner;
  struct call_log *log = record->log;
  const struct options *options = log->testbed->options;
  struct result *result = &log->report.results[record - log->records];
  if (attempt->status == STATUS_NOT_RUN && pool_start_hang(log->testbed->pool)) return;
  result_record(result, job, attempt, &options->require);
  result_conclude(result, testbed_expectation(log->testbed, job->target));
  if (!status_is_expected(result->status)) {
    result->rerun = rerun_command(options, "run", result->label, result->seed);
  }
  log->pending--;
}

bool record_calls(struct call_log *log, struct testbed *testbed) {
  struct report *report = &log->report;
  log->testbed = testbed;
  report->count = testbed->selection.count;
  report->results = allocate(report->count, sizeof *report->results);
  report->environment = testbed_environment_json(testbed);
  words_add_all(&report->notes, &testbed->notes);
  struct call_record *records = log->records = allocate(report->count, sizeof *records);
  for (size_t i = 0; i < testbed->selection.count; i++) {
    const struct target *target = testbed->selection.targets[i];
    const struct expectation *listed = testbed_expectation(testbed, target);
    records[i] = (struct call_record){job_for(target, &testbed->manifest.setup, testbed->options),
                                      .log = log};
    records[i].job.finished = keep_result;
    records[i].job.owner = &records[i];
    if (!result_begin(&report->results[i], target, listed, records[i].job.seed)) continue;
    log->pending++;
    pool_submit(testbed->pool, &records[i].job);
  }
  while (log->pending && !was_interrupted() && !pool_start_hang(testbed->pool)) {
    supervisor_step(&testbed->supervisor, 0.1, NULL, 0);
  }
  if (log->pending) {
    const char *hang = pool_start_hang(testbed->pool);
    words_adopt(&report->problems, format_string(STOPPED_EARLY "%s", hang ? hang : "interrupted"));
  }
  supervisor_finish(&testbed->supervisor);
  words_add_all(&report->problems, &testbed->supervisor.incidents);
  if (was_interrupted() && !log->pending) words_add(&report->problems, INTERRUPTED_AT_EXIT);
  return !log->pending;
}

void call_log_free(struct call_log *log) {
  free(log->records);
  report_free(&log->report);
}
