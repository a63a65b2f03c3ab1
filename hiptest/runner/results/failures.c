#include "hiptest/runner/results/failures.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "hiptest/runner/base/escape.h"

enum { DETAILED_CAUSES = 10, LISTED_CAUSES = 50, OTHER_MEMBERS = 3, LISTED_OTHERS = 20 };

static void print_subject(const char *lead, const struct result *result) {
  SCOPED_TEXT place = {0};
  text_add_place(&place, result);
  printf("  %s%s %s%s\n", lead, status_name(result->status), result->label, text_string(&place));
}

static void print_first_line(const struct result *result) {
  const char *message = or_empty(result->message);
  printf("    %.*s\n", (int)strcspn(message, "\n"), message);
}

static void print_in_detail(const struct report *report, const struct result *result) {
  print_subject("", result);
  SCOPED_TEXT story = {0};
  text_add_failure(&story, result);
  print_indented(stdout, 4, text_string(&story));
  if (result->output) puts("    It printed:");
  print_indented(stdout, 6, or_empty(result->output));
  const char *promise = member_string(report_promise(report, result), "promise");
  if (promise && *promise) printf("    The promise: %s\n", promise);
}

static void print_members(const struct report *report, size_t position) {
  const struct cause *cause = &report->causes[position];
  printf("\nCause %zu: %s\n", position + 1, cause->summary);
  print_in_detail(report, &report->results[cause->simplest]);
  size_t shown = 0;
  for (size_t i = 0; i < report->count && shown < OTHER_MEMBERS; i++) {
    if (report->results[i].cause != position + 1 || i == cause->simplest) continue;
    print_subject("", &report->results[i]);
    print_first_line(&report->results[i]);
    shown++;
  }
  if (cause->count > shown + 1) printf("  and %zu more\n", cause->count - shown - 1);
}

// What an interrupt left over has no story of its own.
static bool stands_alone(const struct result *result) {
  return !status_is_expected(result->status) && !result->cause &&
         (result->status != STATUS_NOT_RUN || result->rerun);
}

static void print_the_rest(const struct report *report) {
  size_t count = 0, passes = 0;
  for (const struct result *result = report->results; result < report->results + report->count;
       result++) {
    if (!stands_alone(result)) continue;
    passes += result->status == STATUS_UNEXPECTED_PASS;
    if (count++ == 0) printf("\n%s as expected:\n", report->cause_count ? "Also not" : "Not");
    if (count > LISTED_OTHERS) continue;
    print_in_detail(report, result);
    if (result->rerun) printf("    Rerun: %s\n", result->rerun);
  }
  if (count > LISTED_OTHERS) printf("  and %zu more\n", count - LISTED_OTHERS);
  if (passes)
    puts("  `hiptest expectations --prune DIR FILE` takes out of FILE what passed in DIR.");
}

void print_failures(const struct report *report) {
  for (size_t i = 0; i < report->cause_count && i < DETAILED_CAUSES; i++) print_members(report, i);
  print_the_rest(report);
}

void print_causes(const struct report *report) {
  if (!report->cause_count) return;
  size_t failures = 0;
  for (size_t i = 0; i < report->cause_count; i++) failures += report->causes[i].count;
  printf("%zu failure%s, with %zu cause%s:\n", failures, plural(failures), report->cause_count,
         plural(report->cause_count));
  for (size_t i = 0; i < report->cause_count && i < LISTED_CAUSES; i++) {
    const struct cause *cause = &report->causes[i];
    const struct result *simplest = &report->results[cause->simplest];
    printf("%2zu. %s (%zu failure%s)\n", i + 1, cause->summary, cause->count, plural(cause->count));
    if (cause->other_suspects) printf("    Other suspects: %s\n", cause->other_suspects);
    if (i >= DETAILED_CAUSES) print_first_line(simplest);
    if (simplest->rerun) printf("    Rerun: %s\n", simplest->rerun);
    char *reproduce = reproduce_command(simplest);
    if (reproduce) printf("    Reproduce: %s\n", reproduce);
    free(reproduce);
  }
  if (report->cause_count > LISTED_CAUSES)
    printf("and %zu smaller ones, which the report lists\n", report->cause_count - LISTED_CAUSES);
  puts("");
}
