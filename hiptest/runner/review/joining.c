#include "hiptest/runner/review/joining.h"

#include <stdlib.h>
#include <string.h>

#include "hiptest/runner/results/environment.h"
#include "hiptest/runner/review/variables.h"

struct candidate {
  const char *started;
  int depth;
  uint32_t position;  // Among the results.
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
  // Between hosts, the fleet's table says which are the odd ones.
  if (*whole &&
      strcmp(or_empty(member_string(*whole, "host")), or_empty(member_string(part, "host"))) == 0)
    list_variable_differences(*whole, part, &differences);
  add_notes(joining, &differences);
  // The part that describes the whole may be one that loaded no hiprtc, or an older one.
  SCOPED_JSON *rtc = json_incref(json_object_get(*whole, "hiprtc_version"));
  if (!rtc) rtc = json_incref(json_object_get(part, "hiprtc_version"));
  const bool is_newer = strcmp(or_empty(member_string(part, "started")),
                               or_empty(member_string(*whole, "started"))) > 0;
  SCOPED_JSON *started = json_incref(json_object_get(is_newer ? part : *whole, "started"));
  SCOPED_JSON *header =
      json_incref(json_object_get(json_object_get(*whole, "header") ? *whole : part, "header"));
  SCOPED_JSON *promises = json_incref(json_object_get(*whole, "promises"));
  const json_int_t left_out = json_integer_value(json_object_get(*whole, "left_out")) +
                              json_integer_value(json_object_get(part, "left_out"));
  if (!*whole || precedence(part) > precedence(*whole)) {
    json_decref(*whole);
    *whole = must_have(json_deep_copy(part));
  }
  json_t *more_promises = json_object_get(part, "promises");
  if (!json_is_object(promises)) {
    json_decref(promises);
    promises = json_incref(more_promises);
  }
  json_object_update_missing(promises, more_promises);
  if (promises) json_object_set(*whole, "promises", promises);
  if (left_out) json_object_set_new(*whole, "left_out", json_integer(left_out));
  if (rtc) json_object_set(*whole, "hiprtc_version", rtc);
  if (header) json_object_set(*whole, "header", header);
  if (started) json_object_set(*whole, "started", started);
  if (joining->part_count++ == 0) return;
  json_object_del(*whole, "shard");
  json_object_del(*whole, "shards");
}

// A host that made a run for each GPU has them all.
static void add_devices(json_t *devices, const json_t *environment) {
  const json_t *more = json_object_get(environment, "devices");
  const size_t known = json_array_size(devices);
  for (size_t i = 0; i < json_array_size(more); i++) {
    json_t *device = json_array_get(more, i);
    const char *bus_id = or_empty(member_string(device, "bus_id"));
    size_t at = 0;
    while (at < known &&
           strcmp(or_empty(member_string(json_array_get(devices, at), "bus_id")), bus_id) != 0)
      at++;
    if (at == known) json_array_append(devices, device);
  }
}

static void add_host(struct joining *joining, const char *host, json_t *environment) {
  if (!joining->hosts) joining->hosts = must_have(json_object());
  SCOPED_JSON *known = json_incref(json_object_get(joining->hosts, host));
  SCOPED_JSON *devices = must_have(json_array());
  add_devices(devices, known);
  add_devices(devices, environment);
  if (!known || precedence(environment) > precedence(known))
    json_object_set_new(joining->hosts, host, json_copy(environment));
  if (json_array_size(devices))
    json_object_set(json_object_get(joining->hosts, host), "devices", devices);
}

// A fleet has millions of results, and few different texts.
static void share_texts(struct report *report, struct result *result) {
#define SHARE(member)                               \
  {                                                 \
    char *own = result->member;                     \
    result->member = report_keep_text(report, own); \
    free(own);                                      \
  }
  RESULT_COMMON_TEXTS(SHARE)
  result->borrows_texts = true;
}

static void add_candidate(struct joining *joining, struct result *result, json_t *environment,
                          int depth) {
  struct report *report = joining->report;
  share_texts(report, result);
  result->has_no_ordinal = !json_is_true(json_object_get(environment, "each_device"));
  if (result->host) {
    SCOPED_JSON *unknown = must_have(json_object());
    if (!json_object_get(joining->hosts, result->host)) add_host(joining, result->host, unknown);
  } else {
    result->host = report_keep_text(report, member_string(environment, "host"));
    if (!result->bus_id && result->device >= 0) {
      const json_t *devices = json_object_get(environment, "devices");
      result->bus_id = report_keep_text(
          report, member_string(json_array_get(devices, (size_t)result->device), "bus_id"));
    }
  }
  char *place = format_string("%s\n%s", or_empty(result->host), or_empty(result->bus_id));
  result->place = report_keep_text(report, place);
  free(place);
  const char *started = result->started ? result->started : member_string(environment, "started");
  joining->results = make_room(joining->results, joining->count, sizeof *result);
  joining->candidates = make_room(joining->candidates, joining->count, sizeof(struct candidate));
  joining->results[joining->count] = *result;
  joining->candidates[joining->count] = (struct candidate){
      report_keep_text(report, or_empty(started)), depth, (uint32_t)joining->count};
  joining->count++;
  *result = (struct result){0};
}

void joining_add(struct joining *joining, struct report *part, int depth) {
  const char *host = member_string(part->environment, "host");
  joining->report->is_joined |= depth > 0;
  if (part->environment) add_environment(joining, part->environment);
  // These are large, and the whole has a copy.
  json_object_del(part->environment, "header");
  json_object_del(part->environment, "promises");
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

// Equal texts have one address. Numbers in them sort by their value.
static int compare_names(const char *a, const char *b) {
  return a == b ? 0 : strverscmp(or_empty(a), or_empty(b));
}

static int compare_subjects(const struct result *a, const struct result *b) {
  int order = a->family == b->family ? 0 : strcmp(or_empty(a->family), or_empty(b->family));
  if (!order) order = compare_names(a->label, b->label);
  return order ? order : compare_names(a->host, b->host);
}

// Of one target on one host, the newest comes first.
static int compare_candidates(const void *left, const void *right, void *context) {
  const struct candidate *a = left, *b = right;
  const struct result *results = context;
  int order = compare_subjects(&results[a->position], &results[b->position]);
  if (!order) order = strcmp(b->started, a->started);
  if (!order) order = a->depth - b->depth;
  if (!order) order = weight(&results[b->position]) - weight(&results[a->position]);
  return order ? order : (a->position > b->position) - (a->position < b->position);
}

// In place, as a copy would double the memory that a fleet takes.
static void sort_results(struct joining *joining) {
  struct candidate *candidates = joining->candidates;
  struct result *results = joining->results;
  qsort_r(candidates, joining->count, sizeof *candidates, compare_candidates, results);
  for (uint32_t start = 0; start < joining->count; start++) {
    const struct result first = results[start];
    for (uint32_t at = start; candidates[at].position != at;) {
      const uint32_t from = candidates[at].position;
      results[at] = from == start ? first : results[from];
      candidates[at].position = at;
      at = from;
    }
  }
}

// The run of a GPU that is missing names no bus id. It speaks for older runs that are filed below
// it, and not for the other GPUs' beside it.
static bool is_of_same_gpu(const struct joining *joining, size_t newer, size_t older) {
  const char *new_id = joining->results[newer].bus_id, *old_id = joining->results[older].bus_id;
  if (!old_id) return true;
  return new_id ? new_id == old_id
                : joining->candidates[older].depth > joining->candidates[newer].depth;
}

// The newer results of this target and host lie from `first` up to `end`. They stand, but nothing
// that went wrong may be lost. Returns where the older one goes, or SIZE_MAX for nowhere.
static size_t find_seat(const struct joining *joining, size_t first, size_t end, size_t older) {
  for (size_t at = first; at < end; at++) {
    const enum status newer = joining->results[at].status;
    if (!is_of_same_gpu(joining, at, older)) continue;
    if (!status_is_red(joining->results[older].status) || status_is_red(newer)) return SIZE_MAX;
    if (newer != STATUS_NOT_RUN) return at;
  }
  return end;
}

static void choose_results(struct joining *joining) {
  struct result *results = joining->results;
  if (joining->count) sort_results(joining);
  size_t end = 0;
  for (size_t i = 0, first = 0; i < joining->count; i++) {
    const size_t seat = find_seat(joining, first, end, i);
    if (seat != end) result_free(&results[seat == SIZE_MAX ? i : seat]);
    if (seat != SIZE_MAX) {
      results[seat] = results[i];
      joining->candidates[seat] = joining->candidates[i];
    }
    end += seat == end;
    if (i + 1 < joining->count && compare_subjects(&results[first], &results[i + 1]) == 0) continue;
    if (end == first + 1 && results[first].has_no_ordinal) results[first].bus_id = NULL;
    first = end;
  }
  joining->report->results = results;
  joining->report->count = end;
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
  for (size_t i = 0; i < report->count && !several; i++) report->results[i].host = NULL;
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
