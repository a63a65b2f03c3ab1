#include <stdio.h>

#include "hiptest/runner/commands/command.h"
#include "hiptest/runner/coverage/calls.h"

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

static int coverage(struct options *options, struct text *error) {
  SCOPED_TESTBED testbed = {.options = options};
  SCOPED_WORDS functions = {0};
  const bool ready = testbed_open(&testbed, error) &&
                     read_memory_functions(&testbed.manifest.setup, &functions, error) &&
                     testbed_select(&testbed, error) && testbed_probe(&testbed, error);
  if (!ready) return EXIT_WRONG_CALL;
  SCOPED(call_log_free) struct call_log log = {0};
  if (!record_calls(&log, &testbed, error)) return EXIT_NOT_AS_EXPECTED;
  print_coverage(&functions, log.records, log.count);
  return EXIT_AS_EXPECTED;
}

const struct command coverage_command = {
    .name = "coverage",
    .operands = "[PATTERN...]",
    .summary = "Run targets, and list which call each of HIP's memory functions",
    .options = "tags,jobs,effort,timeout,time-scale,expectations,runtime,emulator,help",
    .examples = "hiptest coverage //hiptest/memory/...",
    .run = coverage,
};
