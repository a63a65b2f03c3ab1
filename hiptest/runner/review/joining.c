#include "hiptest/runner/review/joining.h"

#include <stdlib.h>
#include <string.h>

#include "hiptest/runner/results/environment.h"

struct candidate {
  struct result result;  // With its host and its bus id filled in, as far as they are known.
  char *started;
  int depth;
  size_t position;
};

// Which part describes the whole. One emulated part keeps the whole from passing for a GPU's.
static int precedence(const json_t *environment) {
  return environment_is_emulated(environment) ? 2 : environment_has_devices(environment);
}

static void add_notes(struct joining *joining, const struct words *notes) {
  for (size_t i = 0; i < notes->count; i++) {
    if (starts_with(notes->items[i], "host differs")) continue;  // Each result names its own.
    if (index_find(&joining->known_notes, notes->items[i], NULL)) continue;
    index_set(&joining->known_notes, notes->items[i], i);
    words_add(&joining->report->notes, notes->items[i]);
  }
}

static void add_environment(struct joining *joining, json_t *part) {
  json_t **whole = &joining->report->environment;
  SCOPED_WORDS differences = {0};
  if (*whole) list_differences(*whole, part, &differences);
  add_notes(joining, &differences);
  // The part that describes the whole may be one that loaded no hiprtc, or an older one.
  SCOPED_JSON *rtc = json_incref(json_object_get(*whole, "hiprtc_version"));
  if (!rtc) rtc = json_incref(json_object_get(part, "hiprtc_version"));
  const bool is_newer = strcmp(or_empty(member_string(part, "started")),
                               or_empty(member_string(*whole, "started"))) > 0;
  SCOPED_JSON *started = json_incref(json_object_get(is_newer ? part : *whole, "started"));
  SCOPED_JSON *header =
      json_incref(json_object_get(json_object_get(*whole, "header") ? *whole : part, "header"));
  if (!*whole || precedence(part) > precedence(*whole)) {
    json_decref(*whole);
    *whole = must_have(json_deep_copy(part));
  }
  if (rtc) json_object_set(*whole, "hiprtc_version", rtc);
  if (header) json_object_set(*whole, "header", header);
  if (started) json_object_set(*whole, "started", started);
  if (joining->part_count++ == 0) return;
  json_object_del(*whole, "shard");
  json_object_del(*whole, "shards");
}

static void add_host(struct joining *joining, const char *host, json_t *environment) {
  if (!joining->hosts) joining->hosts = must_have(json_object());
  const json_t *known = json_object_get(joining->hosts, host);
  if (!known || precedence(environment) > precedence(known)) {
    json_object_set(joining->hosts, host, environment);
  }
}

static void add_candidate(struct joining *joining, struct result *result, json_t *environment,
                          int depth) {
  if (result->host) {
    SCOPED_JSON *unknown = must_have(json_object());
    add_host(joining, result->host, unknown);
  } else {
    result->host = copy_string(member_string(environment, "host"));
    if (!result->bus_id && result->device >= 0) {
      const json_t *devices = json_object_get(environment, "devices");
      result->bus_id =
          copy_string(member_string(json_array_get(devices, (size_t)result->device), "bus_id"));
    }
  }
  result->identity =
      format_string("%s %s %s", result->label, or_empty(result->host), or_empty(result->bus_id));
  const char *started = result->started ? result->started : member_string(environment, "started");
  joining->candidates = make_room(joining->candidates, joining->count, sizeof(struct candidate));
  joining->candidates[joining->count] =
      (struct candidate){*result, copy_string(or_empty(started)), depth, joining->count};
  joining->count++;
  *result = (struct result){0};
}

void joining_add(struct joining *joining, struct report *part, int depth) {
  const char *host = member_string(part->environment, "host");
  joining->report->is_joined |= depth > 0;
  if (part->environment) add_environment(joining, part->environment);
  json_object_del(part->environment, "header");  // It is large, and the whole has a copy.
  if (host) add_host(joining, host, part->environment);
  add_notes(joining, &part->notes);
  for (size_t i = 0; i < part->problems.count; i++) {
    words_add(&joining->problems, part->problems.items[i]);
    words_add(&joining->problem_hosts, or_empty(host));
  }
  for (size_t i = 0; i < part->count; i++) {
    add_candidate(joining, &part->results[i], part->environment, depth);
  }
}

static int weight(const struct result *result) {
  if (result->status == STATUS_NOT_RUN) return 0;
  return status_is_red(result->status) ? 3 : result->status == STATUS_SKIP ? 1 : 2;
}

// Numbers in labels and in the names of hosts sort by their value.
static int compare_subjects(const struct result *a, const struct result *b) {
  int order = strcmp(or_empty(a->family), or_empty(b->family));
  if (!order) order = strverscmp(a->label, b->label);
  return order ? order : strverscmp(or_empty(a->host), or_empty(b->host));
}

// Of one target on one host, the newest comes first.
static int compare_candidates(const void *left, const void *right) {
  const struct candidate *a = left, *b = right;
  int order = compare_subjects(&a->result, &b->result);
  if (!order) order = strcmp(b->started, a->started);
  if (!order) order = a->depth - b->depth;
  if (!order) order = weight(&b->result) - weight(&a->result);
  return order ? order : (a->position > b->position) - (a->position < b->position);
}

// The run of a GPU that is missing names no bus id. It speaks for older runs that are filed below
// it, and not for the other GPUs' beside it.
static bool is_of_same_gpu(const struct result *newer, int newer_depth,
                           const struct candidate *older) {
  if (!older->result.bus_id) return true;
  return newer->bus_id ? strcmp(newer->bus_id, older->result.bus_id) == 0
                       : older->depth > newer_depth;
}

// `first` is where the newer results of this target and host start. They stand, but nothing that
// went wrong may be lost. `depths` has one for each result. Returns whether the result was taken.
static bool admit(struct report *report, int *depths, size_t first,
                  const struct candidate *candidate) {
  const struct result *older = &candidate->result;
  size_t at = first;
  for (; at < report->count; at++) {
    const struct result *newer = &report->results[at];
    if (!is_of_same_gpu(newer, depths[at], candidate)) continue;
    if (!status_is_red(older->status) || status_is_red(newer->status)) return false;
    if (newer->status != STATUS_NOT_RUN) break;
  }
  if (at == report->count) report->count++;
  result_free(&report->results[at]);
  report->results[at] = *older;
  depths[at] = candidate->depth;
  return true;
}

static void forget(char **string) {
  free(*string);
  *string = NULL;
}

static void choose_results(struct joining *joining) {
  struct report *report = joining->report;
  struct candidate *candidates = joining->candidates;
  if (joining->count) qsort(candidates, joining->count, sizeof *candidates, compare_candidates);
  report->results = allocate(joining->count, sizeof *report->results);
  int *depths = allocate(joining->count, sizeof *depths);
  for (size_t i = 0, first = 0; i < joining->count; i++) {
    if (!admit(report, depths, first, &candidates[i])) result_free(&candidates[i].result);
    free(candidates[i].started);
    if (i + 1 < joining->count &&
        compare_subjects(&report->results[first], &candidates[i + 1].result) == 0) {
      continue;
    }
    if (report->count == first + 1) forget(&report->results[first].bus_id);
    first = report->count;
  }
  free(depths);
}

// With one host, the environment names it. With several, each result and each problem does.
static void name_hosts(struct joining *joining) {
  struct report *report = joining->report;
  const bool several = json_object_size(joining->hosts) > 1;
  if (several) {
    json_object_del(report->environment, "host");
    json_object_set(report->environment, "hosts", joining->hosts);
  } else if (joining->hosts) {
    const char *only = json_object_iter_key(json_object_iter(joining->hosts));
    json_object_set_new(report->environment, "host", json_string(only));
  }
  for (size_t i = 0; i < report->count && !several; i++) forget(&report->results[i].host);
  for (size_t i = 0; i < joining->problems.count; i++) {
    const char *host = several ? joining->problem_hosts.items[i] : "";
    words_adopt(&report->problems,
                format_string("%s%s%s", host, *host ? ": " : "", joining->problems.items[i]));
  }
}

void joining_finish(struct joining *joining) {
  if (!joining->report->environment) joining->report->environment = must_have(json_object());
  choose_results(joining);
  name_hosts(joining);
  free(joining->candidates);
  index_free(&joining->known_notes);
  json_decref(joining->hosts);
  words_free(&joining->problems);
  words_free(&joining->problem_hosts);
  *joining = (struct joining){0};
}
