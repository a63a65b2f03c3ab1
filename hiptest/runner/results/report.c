#include "hiptest/runner/results/report.h"

#include <stdlib.h>
#include <string.h>

#include "hiptest/runner/base/escape.h"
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

char *report_keep_text(struct report *report, const char *string) {
  if (!string) return NULL;
  if (!report->texts) report->texts = must_have(json_object());
  if (!json_object_get(report->texts, string))
    json_object_set_new_nocheck(report->texts, string, json_null());
  return (char *)json_object_iter_key(must_have(json_object_iter_at(report->texts, string)));
}

void report_forget_causes(struct report *report) {
  for (size_t i = 0; i < report->cause_count; i++) {
    free(report->causes[i].call);
    free(report->causes[i].summary);
    free(report->causes[i].other_suspects);
  }
  free(report->causes);
  report->causes = NULL;
  report->cause_count = 0;
  for (size_t i = 0; i < report->count; i++) {
    report->results[i].cause = 0;
    report->results[i].culprit = NULL;
  }
}

const json_t *report_promise(const struct report *report, const struct result *result) {
  return json_object_get(json_object_get(report->environment, "promises"),
                         or_empty(result->family));
}

const char *result_suspects(const struct result *result) {
  return result->suspects ? result->suspects : result->call;
}

void text_add_place(struct text *text, const struct result *result) {
  if (result->host) text_add(text, " on %s", result->host);
  if (!result->bus_id) return;
  if (result->has_no_ordinal || result->device < 0) {
    text_add(text, " at %s", result->bus_id);
  } else {
    text_add(text, "%s device %d", result->host ? "," : " on", result->device);
  }
}

void text_add_failure(struct text *text, const struct result *result) {
  text_add(text, "%s", or_empty(result->message));
  SCOPED_WORDS calls = {0};
  words_split(&calls, or_empty(result->last_calls), "\n");
  if (calls.count) text_add(text, "\nIts last calls:");
  for (size_t i = 0; i < calls.count; i++) text_add(text, "\n  %s", calls.items[i]);
}

// A Bazel test's command has no twin, so the bundle's program is named with the test's options.
char *reproduce_command(const struct result *result) {
  if (!result->rerun || !status_is_failure(result->status)) return NULL;
  SCOPED_TEXT label = {0};
  text_add_argument(&label, result->label);
  const char *at = strstr(result->rerun, label.bytes);
  if (!at) return NULL;
  struct text command = {0};
  text_add_bytes(&command, result->rerun, (size_t)(at - result->rerun));
  if (ends_with(text_string(&command), " run")) {
    text_truncate(&command, command.length - strlen("run"));
    text_add(&command, "reproduce%s", at);
  } else {
    text_truncate(&command, 0);
    text_add(&command, "hiptest reproduce");
    for (const char *flag; (flag = strstr(at, "--test_arg=")); at = flag + strlen("--test_arg="))
      text_add_bytes(&command, at, (size_t)(flag - at));
    text_add(&command, "%s", at);
  }
  text_add(&command, " --out bug.c");
  return text_take(&command);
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
#define FREE_STRING(member) free(result->member);
  if (!result->borrows_texts) {
    RESULT_COMMON_TEXTS(FREE_STRING)
  }
  HT_BLAME_TEXTS(FREE_STRING)
  free(result->failed_seeds);
  free(result->output);
  free(result->missing_function);
  free(result->rerun);
  free(result->started);
  free(result->figures);
  *result = (struct result){0};
}

void report_free(struct report *report) {
  report_forget_causes(report);
  for (size_t i = 0; i < report->count; i++) result_free(&report->results[i]);
  free(report->results);
  json_decref(report->texts);
  json_decref(report->environment);
  words_free(&report->problems);
  words_free(&report->notes);
  words_free(&report->missing_hosts);
  *report = (struct report){0};
}
