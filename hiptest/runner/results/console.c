#include "hiptest/runner/results/console.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "hiptest/runner/base/escape.h"
#include "hiptest/runner/results/failures.h"
#include "hiptest/runner/results/skips.h"

void text_add_duration(struct text *text, double seconds) {
  if (seconds < 0.1) {
    text_add(text, "%.2f ms", seconds * 1000);
  } else if (seconds < 120) {
    text_add(text, "%.*f s", seconds < 10 ? 2 : 0, seconds);
  } else {
    text_add(text, "%.0f min", seconds / 60);
  }
}

static int first_line_length(const char *message) {
  return (int)strcspn(message, "\n");
}

void print_result_line(const struct result *result) {
  SCOPED_TEXT detail = {0};
  const char *message = or_empty(result->message);
  if (result->status == STATUS_SKIP || result->status == STATUS_NOT_RUN) {
    text_add(&detail, "%.*s", first_line_length(message), message);
  } else {
    text_add_duration(&detail, result->seconds);
    if (result->runs > 1) text_add(&detail, ", %" PRIu64 " runs", result->runs);
    if ((result->status == STATUS_PASS || result->status == STATUS_KNOWN_FAIL) && *message) {
      text_add(&detail, "; %.*s", first_line_length(message), message);
    }
  }
  SCOPED_TEXT place = {0};
  text_add_place(&place, result);
  printf("%-10s %s%s (%s)\n", status_name(result->status), result->label, text_string(&place),
         text_string(&detail));
}

void print_figures(const struct result *result) {
  for (size_t i = 0; i < result->figure_count; i++) {
    const ht_figure *figure = &result->figures[i];
    printf("    %s: %.6g %s (median of %d, spread %.1f%%", figure->name, figure->median,
           figure->unit, figure->samples, 100 * figure->spread);
    if (*figure->timer) printf(", %s clock", figure->timer);
    if (figure->clock_mhz > 0) printf(", device at up to %.0f MHz", figure->clock_mhz);
    if (figure->limit > 0) {
      printf(", %.1f%% of the limit of %.6g", 100 * figure->median / figure->limit, figure->limit);
    }
    printf(")%s", ht_is_inconclusive(figure) ? " inconclusive: too noisy" : "");
    if (figure->cliff > 0) printf(" CLIFF: %.1f times as slow as its neighbour", figure->cliff);
    puts(result->emulated ? " emulated, and no GPU's figure" : "");
  }
}

void print_remarks(const char *kind, const struct words *remarks) {
  for (size_t i = 0; i < remarks->count; i++) {
    SCOPED_TEXT remark = {0};
    text_add_printable(&remark, remarks->items[i], SIZE_MAX);
    printf("%s: %s\n", kind, text_string(&remark));
  }
}

static void print_place(const json_t *environment) {
  const json_t *devices = json_object_get(environment, "devices");
  const size_t count = json_array_size(devices);
  const char *name = or_empty(member_string(json_array_get(devices, 0), "name"));
  if (count == 0) {
    puts("with no device");
  } else if (environment_is_emulated(environment)) {
    printf("on an emulated %s, which is not a GPU\n", name);
  } else if (!json_is_true(json_object_get(environment, "gpu"))) {
    puts("on the CPU reference, which says nothing about any GPU");
  } else {
    printf("on %s", name);
    if (count > 1) printf(" and %zu more", count - 1);
    puts("");
  }
}

void print_verdict(bool green, size_t checked, const char *counts, double seconds,
                   const json_t *environment) {
  const char *praise = checked ? "PASSED" : "NOTHING WAS CHECKED";
  SCOPED_TEXT duration = {0};
  text_add_duration(&duration, seconds);
  printf("%s: %s in %s ", green ? praise : "FAILED", counts, text_string(&duration));
  print_place(environment);
}

static void print_cliffs(const struct result *result) {
  for (size_t i = 0; i < result->figure_count; i++) {
    const double cliff = result->figures[i].cliff;
    if (cliff > 0)
      printf("Cliff: %s is %.1f times as slow as its neighbour%s\n", result->label, cliff,
             result->emulated ? " (emulated)" : "");
  }
}

// Each file has one owner, such as a runtime's version or an emulator.
static void print_known_failures(const struct report *report) {
  SCOPED_WORDS files = {0};
  for (size_t i = 0; i < report->count; i++) {
    const char *file = report->results[i].listed_in;
    if (file && !words_contain(&files, file)) words_add(&files, file);
  }
  SCOPED_WORDS lines = {0};
  for (size_t k = 0; k < files.count; k++) {
    size_t count = 0;
    for (size_t i = 0; i < report->count; i++)
      count += strcmp(or_empty(report->results[i].listed_in), files.items[k]) == 0;
    words_adopt(&lines, format_string("%zu listed in %s", count, files.items[k]));
  }
  print_remarks("Known to fail", &lines);
}

void print_summary(const struct report *report, double seconds) {
  print_failures(report);
  puts("");
  for (size_t i = 0; i < report->count; i++) print_cliffs(&report->results[i]);
  print_skips(report->results, report->count);
  print_known_failures(report);
  print_remarks("Note", &report->notes);
  print_causes(report);
  print_remarks("Problem", &report->problems);

  const struct tally tally = tally_results(report->results, report->count);
  SCOPED_TEXT counts = {0};
  for (enum status status = 0; status < STATUS_COUNT; status++) {
    if (!tally.by_status[status]) continue;
    text_add(&counts, "%s%zu %s,", counts.length ? " " : "", tally.by_status[status],
             status_name(status));
  }
  if (tally.blanket && !tally.telling) {
    puts("Nothing passed on a device, and only blanket entries excuse what went wrong.");
  }
  print_verdict(report_is_green(report), tally.telling, text_string(&counts), seconds,
                report->environment);
  print_counts(report->environment, &tally);
}

void print_counts(const json_t *environment, const struct tally *tally) {
  char *backend = describe_backend(environment);
  printf("hiptest: backend %s: %zu checked, %zu skipped, %zu known to fail\n", backend,
         tally->checked, tally->by_status[STATUS_SKIP], tally->by_status[STATUS_KNOWN_FAIL]);
  free(backend);
}
