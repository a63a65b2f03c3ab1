#include <stdio.h>
#include <string.h>

#include "hiptest/runner/base/clock.h"
#include "hiptest/runner/causes/causes.h"
#include "hiptest/runner/commands/command.h"
#include "hiptest/runner/commands/json_output.h"
#include "hiptest/runner/coverage/calls.h"
#include "hiptest/runner/coverage/header.h"
#include "hiptest/runner/coverage/table.h"
#include "hiptest/runner/results/console.h"
#include "hiptest/runner/testbed/premises.h"

static void print_callers(const char *function, const struct report *report) {
  bool was_called = false;
  for (size_t first = 0, size; first < report->count; first += size) {
    size = report_family_size(report, first);
    size_t callers = 0, failing = 0;
    for (const struct result *result = &report->results[first];
         result < &report->results[first + size]; result++) {
      const bool calls = result_checked_call(result, function);
      callers += calls;
      failing += calls && status_is_failure(result->observed);
    }
    if (!callers) continue;
    if (!was_called) puts(function);
    printf("  %s (%zu target%s", report->results[first].family, callers, plural(callers));
    if (failing) printf(", %zu failing", failing);
    puts(")");
    was_called = true;
  }
}

static bool is_marked(const json_t *row, const char *mark) {
  return json_is_true(json_object_get(row, mark));
}

static bool was_called(const json_t *row) {
  return json_integer_value(json_object_get(row, "targets")) > 0;
}

static void print_groups(const json_t *table) {
  const char *group = NULL;
  size_t i;
  const json_t *row;
  json_array_foreach(table, i, row) {
    if (!group || strcmp(group, member_string(row, "group")) != 0)
      printf("\n%s:\n", group = member_string(row, "group"));
    const char *remark = member_string(row, json_object_get(row, "example") ? "example" : "reason");
    printf("  %-10s  %s%s%s\n", member_string(row, "status"), member_string(row, "name"),
           remark ? ": " : "", or_empty(remark));
  }
}

static void print_names(const char *heading, const struct words *names) {
  if (names->count) printf("\n%s:\n", heading);
  for (size_t i = 0; i < names->count; i++) printf("  %s\n", names->items[i]);
}

static void print_coverage(const json_t *table, const struct report *report) {
  SCOPED_WORDS refused = {0};
  SCOPED_WORDS uncalled = {0};
  size_t i, of_memory = 0, called_of_memory = 0;
  const json_t *row;
  json_array_foreach(table, i, row) {
    const char *name = member_string(row, "name");
    print_callers(name, report);
    if (is_marked(row, "refusals_only")) words_add(&refused, name);
    if (!was_called(row)) words_add(&uncalled, name);
    of_memory += is_marked(row, "memory");
    called_of_memory += is_marked(row, "memory") && was_called(row);
  }
  print_groups(table);
  print_names("Only refusals are tested", &refused);
  print_names("Called by no scenario", &uncalled);
  printf("\n%zu of the header's %zu functions were called\n",
         json_array_size(table) - uncalled.count, json_array_size(table));
  printf("%zu of the header's %zu memory functions were called\n", called_of_memory, of_memory);
}

static int coverage(struct options *options, struct text *error) {
  const double started = monotonic_seconds();
  SCOPED_TESTBED testbed = {.options = options};
  SCOPED_JSON *header = testbed_open(&testbed, error) ? header_json(&testbed, error) : NULL;
  if (!header || !testbed_select(&testbed, error) || !testbed_probe(&testbed, error))
    return EXIT_WRONG_CALL;
  FILE *json_file = options->json ? begin_json_output(error) : NULL;
  if (options->json && !json_file) return EXIT_WRONG_CALL;
  testbed_try_premises(&testbed);
  SCOPED(call_log_free) struct call_log log = {0};
  const bool is_complete = record_calls(&log, &testbed);
  json_object_set(log.report.environment, "header", header);
  SCOPED_JSON *table = is_complete ? function_table(&log.report) : NULL;
  if (table && !json_file) print_coverage(table, &log.report);
  group_failures(&log.report);
  print_summary(&log.report, monotonic_seconds() - started);
  SCOPED_JSON *document = table ? json_pack("{si sO}", "schema", 1, "functions", table) : NULL;
  if (json_file && !finish_json_output(json_file, document, error)) return EXIT_WRONG_CALL;
  return report_exit_status(&log.report);
}

const struct command coverage_command = {
    .name = "coverage",
    .operands = "[PATTERN...]",
    .summary = "Run targets, and give the status of each function in HIP's header",
    .options =
        "tags,calls,axis,json,jobs,effort,timeout,time-scale,expectations,runtime,emulator,help",
    .examples =
        "hiptest coverage --json\n"
        "hiptest coverage //hiptest/memory/...",
    .run = coverage,
};
