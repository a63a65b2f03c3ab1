#include "hiptest/runner/coverage/table.h"

#include <stdlib.h>
#include <string.h>

#include "hiptest/runner/base/index.h"

struct row {
  const char *name, *group, *marks, *reason;
  size_t callers, failing, refusing;  // Targets that came to a verdict.
  bool was_skipped, is_missing;
  const char *failure, *known_failure;  // The first target of each kind that points to it.
};

struct table {
  struct row *rows;
  size_t count;
  struct index by_name;
};

static bool has_verdict(const struct result *result) {
  return result->observed != STATUS_SKIP && result->observed != STATUS_NOT_RUN;
}

bool result_checked_call(const struct result *result, const char *function) {
  return has_verdict(result) && list_has(or_empty(result->calls), function);
}

static const char *field(const json_t *function, size_t position) {
  return or_empty(json_string_value(json_array_get(function, position)));
}

static void add_rows(struct table *table, json_t *groups) {
  const char *group;
  const json_t *functions;
  json_object_foreach(groups, group, functions) {
    for (size_t i = 0; i < json_array_size(functions); i++) {
      const json_t *function = json_array_get(functions, i);
      table->rows = make_room(table->rows, table->count, sizeof *table->rows);
      table->rows[table->count] = (struct row){.name = field(function, 0),
                                               .group = group,
                                               .marks = field(function, 1),
                                               .reason = field(function, 2)};
      index_set(&table->by_name, field(function, 0), table->count++);
    }
  }
}

// Null for a function that is not the header's, such as hiprtc's.
static struct row *row_of(const struct table *table, const char *name) {
  size_t position;
  return name && index_find(&table->by_name, name, &position) ? &table->rows[position] : NULL;
}

static void count_calls(struct table *table, const struct result *result) {
  struct row *missing = row_of(table, result->missing_function);
  if (missing) missing->is_missing = true;
  SCOPED_WORDS calls = {0};
  words_split(&calls, or_empty(result->calls), ",");
  for (size_t i = 0; i < calls.count; i++) {
    struct row *row = row_of(table, calls.items[i]);
    if (!row) continue;
    if (!has_verdict(result) || result->missing_function) {
      row->was_skipped = true;
      continue;
    }
    row->callers++;
    row->failing += status_is_failure(result->observed);
    row->refusing += list_has(or_empty(result->refusals), row->name);
  }
}

static bool fails_more_often(const struct row *row, const struct row *other) {
  return row->failing * other->callers > other->failing * row->callers;
}

// Nearly every target synchronizes and allocates. So a failure counts against only those of its
// functions whose callers fail most often.
static void blame(struct table *table, const struct result *result) {
  if (!status_is_failure(result->observed) || result->missing_function) return;
  SCOPED_WORDS calls = {0};
  words_split(&calls, or_empty(result->calls), ",");
  const struct row *worst = NULL;
  for (size_t i = 0; i < calls.count; i++) {
    const struct row *row = row_of(table, calls.items[i]);
    if (row && (!worst || fails_more_often(row, worst))) worst = row;
  }
  for (size_t i = 0; i < calls.count && worst; i++) {
    struct row *row = row_of(table, calls.items[i]);
    if (!row || fails_more_often(worst, row)) continue;
    const char **example =
        result->status == STATUS_KNOWN_FAIL ? &row->known_failure : &row->failure;
    if (!*example) *example = result->label;
  }
}

// A target that is skipped before it starts names no function. But the whole suite calls every
// listed one, so there only a skip can have left one out.
static const char *status_of(const struct row *row, bool is_on_cuda, bool whole_suite_has_skips) {
  if (row->is_missing || (is_on_cuda && list_has(row->marks, "amd"))) return "absent";
  if (row->failure) return "fail";
  if (row->known_failure) return "known-fail";
  if (row->callers) return "pass";
  return row->was_skipped || (whole_suite_has_skips && list_has(row->marks, "listed")) ? "skip"
                                                                                       : "untested";
}

static json_t *row_json(const struct row *row, const char *status) {
  json_t *object = must_have(
      json_pack("{ss ss ss sI sI sb sb sb}", "name", row->name, "group", row->group, "status",
                status, "targets", (json_int_t)row->callers, "failing", (json_int_t)row->failing,
                "refusals_only", row->callers && row->refusing == row->callers, "listed",
                list_has(row->marks, "listed"), "memory", list_has(row->marks, "memory")));
  const char *example = row->failure ? row->failure : row->known_failure;
  if (example) json_object_set_new(object, "example", printable_json(example));
  if (*row->reason) json_object_set_new(object, "reason", json_string(row->reason));
  return object;
}

json_t *function_table(const struct report *report) {
  const json_t *header = json_object_get(report->environment, "header");
  struct table table = {0};
  add_rows(&table, json_object_get(header, "groups"));
  for (size_t i = 0; i < report->count; i++) count_calls(&table, &report->results[i]);
  for (size_t i = 0; i < report->count; i++) blame(&table, &report->results[i]);

  const bool is_on_cuda =
      strcmp(or_empty(member_string(report->environment, "backend")), "nvidia") == 0;
  const bool whole_suite_has_skips =
      json_is_true(json_object_get(header, "whole_suite")) &&
      tally_results(report->results, report->count).by_status[STATUS_SKIP];
  json_t *rows = must_have(json_array());
  for (const struct row *row = table.rows; row && row < table.rows + table.count; row++)
    json_array_append_new(rows, row_json(row, status_of(row, is_on_cuda, whole_suite_has_skips)));
  free(table.rows);
  index_free(&table.by_name);
  return rows;
}
