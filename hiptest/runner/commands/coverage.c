#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "hiptest/runner/base/files.h"
#include "hiptest/runner/base/interrupt.h"
#include "hiptest/runner/cli/settings.h"
#include "hiptest/runner/commands/command.h"
#include "hiptest/runner/testbed/testbed.h"

struct call_record {
  struct job job;
  struct text calls;
  size_t *pending;
};

// A scenario that was skipped part way has not checked what it called.
static void keep_calls(struct job *job, struct attempt *attempt) {
  struct call_record *record = job->owner;
  if (attempt->status != STATUS_SKIP) text_add(&record->calls, "%s", text_string(&attempt->calls));
  --*record->pending;
}

static bool record_calls(struct testbed *testbed, struct call_record *records, struct text *error) {
  size_t pending = 0;
  for (size_t i = 0; i < testbed->selection.count; i++) {
    const struct target *target = testbed->selection.targets[i];
    const struct expectation *listed = testbed_expectation(testbed, target);
    records[i] = (struct call_record){job_for(target, &testbed->manifest.setup, testbed->options),
                                      .pending = &pending};
    records[i].job.finished = keep_calls;
    records[i].job.owner = &records[i];
    if (target->incompatible || (listed && listed->status == STATUS_SKIP)) continue;
    pending++;
    pool_submit(testbed->pool, &records[i].job);
  }
  while (pending && !was_interrupted()) supervisor_step(&testbed->supervisor, 0.1, NULL, 0);
  supervisor_finish(&testbed->supervisor);
  return !pending ||
         FAIL(error, "interrupted, with %zu target%s still to run", pending, plural(pending));
}

// Returns whether any target called it. A family's targets are neighbours.
static bool print_callers(const char *function, const struct call_record *records, size_t count) {
  bool was_called = false;
  size_t callers = 0;
  for (size_t i = 0; i < count; i++) {
    const struct family *family = records[i].job.target->family;
    callers += list_has(text_string(&records[i].calls), function);
    if (!callers || (i + 1 < count && records[i + 1].job.target->family == family)) continue;
    if (!was_called) puts(function);
    printf("  %s (%zu target%s)\n", family->label, callers, plural(callers));
    was_called = true;
    callers = 0;
  }
  return was_called;
}

static void print_coverage(const struct words *functions, const struct call_record *records,
                           size_t count) {
  SCOPED_WORDS uncalled = {0};
  for (size_t i = 0; i < functions->count; i++) {
    if (!print_callers(functions->items[i], records, count))
      words_add(&uncalled, functions->items[i]);
  }
  if (uncalled.count) puts("\nCalled by no scenario:");
  for (size_t i = 0; i < uncalled.count; i++) printf("  %s\n", uncalled.items[i]);
  printf("\n%zu of the header's %zu memory functions were called\n",
         functions->count - uncalled.count, functions->count);
}

static bool read_functions(const struct setup *setup, struct words *functions, struct text *error) {
  if (!setup->memory_functions) return FAIL(error, "this bundle has no list of memory functions");
  SCOPED_TEXT content = {0};
  if (!read_file(setup->memory_functions, 1, &content, error)) return false;
  words_split(functions, text_string(&content), "\r\n");
  return functions->count || FAIL(error, "%s names no function", setup->memory_functions);
}

static int coverage(struct options *options, struct text *error) {
  SCOPED_TESTBED testbed = {.options = options};
  SCOPED_WORDS functions = {0};
  const bool ready = testbed_open(&testbed, error) &&
                     read_functions(&testbed.manifest.setup, &functions, error) &&
                     testbed_select(&testbed, error) &&
                     (!testbed_needs_device(&testbed) || testbed_probe(&testbed, error));
  if (!ready) return EXIT_WRONG_CALL;
  const size_t count = testbed.selection.count;
  struct call_record *records = allocate(count, sizeof *records);
  const bool finished = record_calls(&testbed, records, error);
  if (finished) print_coverage(&functions, records, count);
  for (size_t i = 0; i < count; i++) text_free(&records[i].calls);
  free(records);
  return finished ? EXIT_AS_EXPECTED : EXIT_NOT_AS_EXPECTED;
}

const struct command coverage_command = {
    .name = "coverage",
    .operands = "[PATTERN...]",
    .summary = "Run targets, and list which call each of HIP's memory functions",
    .options = "tags,jobs,effort,timeout,time-scale,expectations,runtime,emulator,help",
    .examples = "hiptest coverage //hiptest/memory/...",
    .run = coverage,
};
