#include "hiptest/runner/review/page.h"

#include <stdlib.h>
#include <string.h>

#include "hiptest/runner/base/files.h"
#include "hiptest/runner/coverage/table.h"
#include "hiptest/runner/results/results_file.h"
#include "hiptest/runner/review/sample.h"

// The page before its data and after, made from the files in page/.
static const unsigned char head[] = {
#include "hiptest/runner/review/head.inc"
};
static const unsigned char tail[] = {
#include "hiptest/runner/review/tail.inc"
};

// JSON has '<' only in strings. Without it, no text can end the script element or open a comment.
static void move_as_data(struct text *page, struct text *json) {
  for (const char *at = text_string(json); *at;) {
    const size_t length = strcspn(at, "<");
    text_add_bytes(page, at, length);
    at += length;
    if (!*at) break;
    text_add(page, "\\u003c");
    at++;
  }
  text_truncate(json, 0);
}

// For what only the table of functions is made from.
static json_t *without_member(json_t *object, const char *key) {
  json_object_del(object, key);
  return object;
}

bool write_page(const struct report *report, json_t *fleet, const char *folder,
                struct text *error) {
  SCOPED(sample_free) struct sample sample = {0};
  sample_results(&sample, report);
  struct output output;
  output_open(&output, folder, "report.html");
  text_add_bytes(&output.pending, (const char *)head, sizeof head);
  SCOPED_TEXT json = {0};
  begin_results_document(&json, without_member(json_copy(report->environment), "header"),
                         &report->problems, &report->notes);
  for (size_t i = 0; i < sample.count; i++) {
    json_t *object =
        without_member(without_member(result_json(&sample.results[i]), "calls"), "refusals");
    if (sample.stands_for[i] > 1)
      json_object_set_new(object, "stands_for", json_integer((json_int_t)sample.stands_for[i]));
    if (sample.is_simplest[i]) json_object_set_new(object, "simplest", json_true());
    if (sample.results[i].bus_id && !sample.results[i].has_no_ordinal)
      json_object_set_new(object, "numbered", json_true());
    text_add(&json, "%s\n", i ? "," : "");
    text_add_json(&json, object);
    move_as_data(&output.pending, &json);
    output_spill(&output);
  }
  text_add(&json, "\n]");
  text_add_causes(&json, report);
  text_add(&json, ",\n\"functions\": ");
  text_add_json(&json, function_table(&(struct report){.environment = report->environment,
                                                       .results = sample.results,
                                                       .count = sample.count}));
  if (fleet) {
    text_add(&json, ",\n\"fleet\": ");
    text_add_json(&json, json_incref(fleet));
  }
  text_add(&json, "\n}\n");
  move_as_data(&output.pending, &json);
  text_add_bytes(&output.pending, (const char *)tail, sizeof tail);
  return output_commit(&output, error);
}
