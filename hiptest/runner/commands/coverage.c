#include <stdio.h>

#include "hiptest/runner/base/clock.h"
#include "hiptest/runner/commands/command.h"
#include "hiptest/runner/coverage/calls.h"
#include "hiptest/runner/results/console.h"
#include "hiptest/runner/testbed/premises.h"

// Returns whether any target called it. A family's targets are neighbours.
static bool print_callers(const char *function, const struct call_log *log) {
  const struct call_record *records = log->records;
  bool was_called = false;
  size_t callers = 0, failing = 0;
  for (size_t i = 0; i < log->report.count; i++) {
    const struct family *family = records[i].job.target->family;
    const bool calls = list_has(text_string(&records[i].calls), function);
    callers += calls;
    failing += calls && status_is_failure(log->report.results[i].observed);
    if (!callers || (i + 1 < log->report.count && records[i + 1].job.target->family == family))
      continue;
    if (!was_called) puts(function);
    printf("  %s (%zu target%s", family->label, callers, plural(callers));
    if (failing) printf(", %zu failing", failing);
    puts(")");
    was_called = true;
    callers = failing = 0;
  }
  return was_called;
}

static void print_coverage(const struct words *functions, const struct call_log *log) {
  SCOPED_WORDS uncalled = {0};
  for (size_t i = 0; i < functions->count; i++) {
    if (!print_callers(functions->items[i], log)) words_add(&uncalled, functions->items[i]);
  }
  if (uncalled.count) puts("\nCalled by no scenario:");
  for (size_t i = 0; i < uncalled.count; i++) printf("  %s\n", uncalled.items[i]);
  printf("\n%zu of the header's %zu memory functions were called\n",
         functions->count - uncalled.count, functions->count);
}

static int coverage(struct options *options, struct text *error) {
  const double started = monotonic_seconds();
  SCOPED_TESTBED testbed = {.options = options};
  SCOPED_WORDS functions = {0};
  const bool ready = testbed_open(&testbed, error) &&
                     read_memory_functions(&testbed.manifest.setup, &functions, error) &&
                     testbed_select(&testbed, error) && testbed_probe(&testbed, error);
  if (!ready) return EXIT_WRONG_CALL;
  testbed_try_premises(&testbed);
  SCOPED(call_log_free) struct call_log log = {0};
  if (record_calls(&log, &testbed)) print_coverage(&functions, &log);
  print_summary(&log.report, monotonic_seconds() - started);
  return report_exit_status(&log.report);
}

const struct command coverage_command = {
    .name = "coverage",
    .operands = "[PATTERN...]",
    .summary = "Run targets, and list which call each of HIP's memory functions",
    .options = "tags,jobs,effort,timeout,time-scale,expectations,runtime,emulator,help",
    .examples = "hiptest coverage //hiptest/memory/...",
    .run = coverage,
};
