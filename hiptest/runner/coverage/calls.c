#include "hiptest/runner/coverage/calls.h"

#include <stdlib.h>

#include "hiptest/runner/base/files.h"
#include "hiptest/runner/base/interrupt.h"
#include "hiptest/runner/cli/settings.h"

// A scenario that was skipped part way has not checked what it called.
static void keep_calls(struct job *job, struct attempt *attempt) {
  struct call_record *record = job->owner;
  if (attempt->status != STATUS_SKIP) text_add(&record->calls, "%s", text_string(&attempt->calls));
  record->log->pending--;
}

bool record_calls(struct call_log *log, struct testbed *testbed, struct text *error) {
  log->count = testbed->selection.count;
  struct call_record *records = log->records = allocate(log->count, sizeof *records);
  for (size_t i = 0; i < testbed->selection.count; i++) {
    const struct target *target = testbed->selection.targets[i];
    const struct expectation *listed = testbed_expectation(testbed, target);
    records[i] = (struct call_record){job_for(target, &testbed->manifest.setup, testbed->options),
                                      .log = log};
    records[i].job.finished = keep_calls;
    records[i].job.owner = &records[i];
    if (target->incompatible || (listed && listed->status == STATUS_SKIP)) continue;
    log->pending++;
    pool_submit(testbed->pool, &records[i].job);
  }
  while (log->pending && !was_interrupted()) supervisor_step(&testbed->supervisor, 0.1, NULL, 0);
  supervisor_finish(&testbed->supervisor);
  return !log->pending || FAIL(error, "interrupted, with %zu target%s still to run", log->pending,
                               plural(log->pending));
}

void call_log_free(struct call_log *log) {
  for (size_t i = 0; i < log->count; i++) text_free(&log->records[i].calls);
  free(log->records);
}

bool read_memory_functions(const struct setup *setup, struct words *functions, struct text *error) {
  if (!setup->memory_functions) return FAIL(error, "this bundle has no list of memory functions");
  SCOPED_TEXT content = {0};
  if (!read_file(setup->memory_functions, 1, &content, error)) return false;
  words_split(functions, text_string(&content), "\r\n");
  return functions->count || FAIL(error, "%s names no function", setup->memory_functions);
}
