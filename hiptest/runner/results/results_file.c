#include "hiptest/runner/results/results_file.h"

#include <stdio.h>
#include <stdlib.h>

#include "hiptest/runner/base/files.h"

enum { MAX_RESULTS_MEBIBYTES = 256 };

static const char file_name[] = "results.json";

json_t *figures_json(const ht_figure *figures, size_t count) {
  json_t *list = json_array();
  for (size_t i = 0; i < count; i++) {
    const ht_figure *figure = &figures[i];
    json_t *object =
        json_pack("{so so so si sb}", "name", printable_json(figure->name), "unit",
                  printable_json(figure->unit), "timer", printable_json(figure->timer), "samples",
                  figure->samples, "inconclusive", ht_is_inconclusive(figure));
#define SET_NUMBER(member) json_object_set_new(object, #member, json_real(figure->member));
    HT_FIGURE_NUMBERS(SET_NUMBER)
    json_array_append_new(list, object);
  }
  return list;
}

static void set_count(json_t *object, const char *key, uint64_t count) {
  json_object_set_new(object, key, json_integer((json_int_t)count));
}

static void set_unless_empty(json_t *object, const char *key, const char *string) {
  if (string && *string) json_object_set_new(object, key, printable_json(string));
}

json_t *result_json(const struct result *result) {
  json_t *object = must_have(json_pack("{so ss sf so so}", "label", printable_json(result->label),
                                       "status", status_name(result->status), "seconds",
                                       result->seconds, "message", printable_json(result->message),
                                       "family", printable_json(result->family)));
  set_count(object, "seed", result->seed);
  set_count(object, "runs", result->runs);
  set_count(object, "checks", result->checks);
  if (result->device >= 0) set_count(object, "device", (uint64_t)result->device);
  if (result->emulated) json_object_set_new(object, "emulated", json_true());
  if (result->blanket) json_object_set_new(object, "blanket", json_true());
  if (result->without_gates) json_object_set_new(object, "without_gates", json_true());
  if (result->blocking_excused) json_object_set_new(object, "blocking_excused", json_true());
  if (result->status != result->observed && result->status != STATUS_NOT_RUN) {
    set_unless_empty(object, "observed", status_name(result->observed));
  }
  if (result->failed_runs) {
    json_t *seeds = json_array();
    for (size_t i = 0; i < result->failed_seed_count; i++) {
      json_array_append_new(seeds, json_integer((json_int_t)result->failed_seeds[i]));
    }
    set_count(object, "failed_runs", result->failed_runs);
    json_object_set_new(object, "failed_seeds", seeds);
  }
  set_unless_empty(object, "axes", result->axes);
  set_unless_empty(object, "attributes", result->attributes);
  set_unless_empty(object, "missing_need", result->missing_need);
  set_unless_empty(object, "calls", result->calls);
  set_unless_empty(object, "refusals", result->refusals);
  set_unless_empty(object, "missing_function", result->missing_function);
#define SET_TEXT(member) set_unless_empty(object, #member, result->member);
  HT_BLAME_TEXTS(SET_TEXT)
  set_unless_empty(object, "call", result->culprit);
  if (result->cause) set_count(object, "cause", result->cause);
  set_unless_empty(object, "output", result->output);
  set_unless_empty(object, "rerun", result->rerun);
  set_unless_empty(object, "host", result->host);
  set_unless_empty(object, "bus_id", result->bus_id);
  set_unless_empty(object, "started", result->started);
  if (result->figure_count)
    json_object_set_new(object, "figures", figures_json(result->figures, result->figure_count));
  return object;
}

static json_t *cause_json(const struct report *report, size_t position) {
  const struct cause *cause = &report->causes[position];
  const struct result *simplest = &report->results[cause->simplest];
  json_t *object = must_have(
      json_pack("{sI so so sI so}", "id", (json_int_t)position + 1, "call",
                printable_json(cause->call), "summary", printable_json(cause->summary), "count",
                (json_int_t)cause->count, "label", printable_json(simplest->label)));
  char *reproduce = reproduce_command(simplest);
  set_unless_empty(object, "other_suspects", cause->other_suspects);
  set_unless_empty(object, "rerun", simplest->rerun);
  set_unless_empty(object, "reproduce", reproduce);
  free(reproduce);
  return object;
}

void text_add_causes(struct text *text, const struct report *report) {
  text_add(text, ",\n\"causes\": [");
  for (size_t i = 0; i < report->cause_count; i++) {
    text_add(text, "%s\n", i ? "," : "");
    text_add_json(text, cause_json(report, i));
  }
  text_add(text, "]");
}

void begin_results_document(struct text *text, json_t *environment, const struct words *problems,
                            const struct words *notes) {
  text_add(text, "{\"schema\": 1,\n\"environment\": ");
  text_add_json(text, environment);
  text_add(text, ",\n\"problems\": ");
  text_add_json(text, words_json(problems));
  text_add(text, ",\n\"notes\": ");
  text_add_json(text, words_json(notes));
  text_add(text, ",\n\"results\": [");
}

// One result a line: that reads well in a diff, and the whole tree is never in memory.
bool write_results_file(const struct report *report, const char *folder, struct text *error) {
  struct output output;
  output_open(&output, folder, file_name);
  struct text *text = &output.pending;
  begin_results_document(text, json_incref(report->environment), &report->problems, &report->notes);
  for (size_t i = 0; i < report->count && !output.first_errno; i++) {
    text_add(text, "%s\n", i ? "," : "");
    text_add_json(text, result_json(&report->results[i]));
    output_spill(&output);
  }
  text_add(text, "\n]");
  text_add_causes(text, report);
  text_add(text, "}\n");
  return output_commit(&output, error);
}

static uint64_t member_count(const json_t *object, const char *key) {
  return (uint64_t)json_integer_value(json_object_get(object, key));
}

static double member_number(const json_t *object, const char *key) {
  return json_number_value(json_object_get(object, key));
}

ht_figure figure_from_json(const json_t *object) {
  ht_figure figure = {.samples = (int)member_count(object, "samples")};
#define READ_NUMBER(member) figure.member = member_number(object, #member);
  HT_FIGURE_NUMBERS(READ_NUMBER)
  snprintf(figure.timer, sizeof figure.timer, "%s", or_empty(member_string(object, "timer")));
  snprintf(figure.name, sizeof figure.name, "%s", or_empty(member_string(object, "name")));
  snprintf(figure.unit, sizeof figure.unit, "%s", or_empty(member_string(object, "unit")));
  return figure;
}

static void read_figures(struct result *result, const json_t *figures) {
  for (size_t i = 0; i < json_array_size(figures); i++) {
    const ht_figure figure = figure_from_json(json_array_get(figures, i));
    result_add_figure(result, &figure);
  }
}

bool result_from_json(struct result *result, const json_t *object, struct text *error) {
  *result = (struct result){
      .label = copy_string(member_string(object, "label")),
      .family = copy_string(member_string(object, "family")),
      .axes = copy_string(member_string(object, "axes")),
      .attributes = copy_string(member_string(object, "attributes")),
      .seconds = member_number(object, "seconds"),
      .runs = member_count(object, "runs"),
      .failed_runs = member_count(object, "failed_runs"),
      .seed = member_count(object, "seed"),
      .checks = member_count(object, "checks"),
      .device = json_object_get(object, "device") ? (int)member_count(object, "device") : -1,
      .emulated = json_is_true(json_object_get(object, "emulated")),
      .message = copy_string(member_string(object, "message")),
      .output = copy_string(member_string(object, "output")),
      .missing_need = copy_string(member_string(object, "missing_need")),
      .calls = copy_string(member_string(object, "calls")),
      .refusals = copy_string(member_string(object, "refusals")),
      .missing_function = copy_string(member_string(object, "missing_function")),
      .rerun = copy_string(member_string(object, "rerun")),
      .blanket = json_is_true(json_object_get(object, "blanket")),
      .without_gates = json_is_true(json_object_get(object, "without_gates")),
      .blocking_excused = json_is_true(json_object_get(object, "blocking_excused")),
      .host = copy_string(member_string(object, "host")),
      .bus_id = copy_string(member_string(object, "bus_id")),
      .started = copy_string(member_string(object, "started")),
  };
#define READ_TEXT(member) result->member = copy_string(member_string(object, #member));
  HT_BLAME_TEXTS(READ_TEXT)
  if (!result->label) return FAIL(error, "has no \"label\"");
  const char *status = or_empty(member_string(object, "status"));
  if (!status_parse(status, &result->status))
    return FAIL(error, "has the unknown status '%s'", status);
  if (!status_parse(or_empty(member_string(object, "observed")), &result->observed)) {
    result->observed = result->status;
  }
  const json_t *seeds = json_object_get(object, "failed_seeds");
  for (size_t i = 0; i < json_array_size(seeds); i++) {
    result_add_failed_seed(result, (uint64_t)json_integer_value(json_array_get(seeds, i)));
  }
  read_figures(result, json_object_get(object, "figures"));
  return true;
}

bool report_from_json(struct report *report, const json_t *document, struct text *error) {
  const json_t *results = json_object_get(document, "results");
  if (!json_is_array(results)) return FAIL(error, "\"results\" must be a list");
  report->environment = json_incref(json_object_get(document, "environment"));
  if (!json_is_object(report->environment)) return FAIL(error, "\"environment\" must be an object");
  report->results = allocate(json_array_size(results), sizeof *report->results);
  for (size_t i = 0; i < json_array_size(results); i++) {
    SCOPED_TEXT cause = {0};
    if (result_from_json(&report->results[report->count++], json_array_get(results, i), &cause))
      continue;
    return FAIL(error, "result %zu %s", i + 1, text_string(&cause));
  }
  return read_words_member(document, "problems", &report->problems, error) &&
         read_words_member(document, "notes", &report->notes, error);
}

char *results_file_path(const char *path) {
  return is_folder(path) ? path_under(path, file_name) : copy_string(path);
}

bool read_results_file(struct report *report, const char *path, struct text *error) {
  char *file = results_file_path(path);
  SCOPED_JSON *document = read_json_document(file, MAX_RESULTS_MEBIBYTES, error);
  SCOPED_TEXT cause = {0};
  const bool valid = document && (report_from_json(report, document, &cause) ||
                                  FAIL(error, "%s: %s", file, text_string(&cause)));
  free(file);
  return valid;
}
