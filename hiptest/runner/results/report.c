#include "hiptest/runner/results/report.h"

#include <stdlib.h>
#include <string.h>

#include "hiptest/runner/cli/options.h"

bool environment_is_emulated(const json_t *environment) {
  return json_is_true(json_object_get(environment, "emulated"));
}

bool environment_has_devices(const json_t *environment) {
  return json_array_size(json_object_get(environment, "devices")) > 0;
}

char *describe_backend(const json_t *environment) {
  return format_string("%s%s", or_empty(member_string(environment, "backend")),
                       environment_is_emulated(environment) ? " (emulated)" : "");
}

struct tally tally_results(const struct result *results, size_t count) {
  struct tally tally = {0};
  size_t telling_on_device = 0, blanket_on_device = 0;
  for (size_t i = 0; i < count; i++) {
    const enum status status = results[i].status;
    tally.by_status[status]++;
    tally.unexpected += !status_is_expected(status);
    if (status == STATUS_SKIP || status == STATUS_NOT_RUN) continue;
    const bool blanket = status == STATUS_KNOWN_FAIL && results[i].blanket;
    tally.checked += status != STATUS_KNOWN_FAIL;
    tally.blanket += blanket;
    tally.telling += !blanket;
    if (results[i].device < 0) continue;
    blanket_on_device += blanket;
    telling_on_device += !blanket;
  }
  // A target that only compiles passes on a dead runtime too.
  if (blanket_on_device) tally.telling = telling_on_device;
  return tally;
}

bool report_is_green(const struct report *report) {
  return !tally_results(report->results, report->count).unexpected && !report->problems.count;
}

bool report_checked_nothing(const struct report *report) {
  const struct tally tally = tally_results(report->results, report->count);
  const bool is_shard = json_object_get(report->environment, "shards");
  return !tally.telling && !(is_shard && tally.by_status[STATUS_SKIP] == report->count);
}

int report_exit_status(const struct report *report) {
  return exit_status(report_is_green(report), !report_checked_nothing(report));
}

size_t report_family_size(const struct report *report, size_t first) {
  const char *family = or_empty(report->results[first].family);
  size_t end = first + 1;
  while (end < report->count && strcmp(or_empty(report->results[end].family), family) == 0) end++;
  return end - first;
}

void report_check_gates(struct report *report) {
  bool lacking = false;
  for (size_t i = 0; i < report->count; i++) lacking |= result_lacks_gates(&report->results[i]);
  if (lacking && !words_contain(&report->problems, WITHOUT_GATES))
    words_add(&report->problems, WITHOUT_GATES);
}

bool result_lacks_gates(const struct result *result) {
  return result->without_gates && !result->blocking_excused;
}

void result_add_failed_seed(struct result *result, uint64_t seed) {
  if (result->failed_seed_count == MAX_FAILED_SEEDS) return;
  result->failed_seeds = make_room(result->failed_seeds, result->failed_seed_count, sizeof seed);
  result->failed_seeds[result->failed_seed_count++] = seed;
}

void result_add_figure(struct result *result, const ht_figure *figure) {
  result->figures = make_room(result->figures, result->figure_count, sizeof *figure);
  result->figures[result->figure_count++] = *figure;
}

void result_free(struct result *result) {
  free(result->label);
  free(result->family);
  free(result->failed_seeds);
  free(result->message);
  free(result->output);
  free(result->axes);
  free(result->attributes);
  free(result->missing_need);
  free(result->calls);
  free(result->refusals);
  free(result->missing_function);
#define FREE_STRING(member) free(result->member);
  HT_BLAME_TEXTS(FREE_STRING)
  free(result->rerun);
  free(result->host);
  free(result->bus_id);
  free(result->started);
  free(result->identity);
  free(result->figures);
  *result = (struct result){0};
}

void report_free(struct report *report) {
  for (size_t i = 0; i < report->count; i++) result_free(&report->results[i]);
  free(report->results);
  json_decref(report->environment);
  words_free(&report->problems);
  words_free(&report->notes);
  *report = (struct report){0};
}
