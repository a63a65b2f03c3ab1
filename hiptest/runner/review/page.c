#include "hiptest/runner/review/page.h"

#include <string.h>

#include "hiptest/runner/base/files.h"
#include "hiptest/runner/coverage/table.h"
#include "hiptest/runner/results/results_file.h"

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

bool write_page(const struct report *report, const char *folder, struct text *error) {
  struct output output;
  output_open(&output, folder, "report.html");
  text_add_bytes(&output.pending, (const char *)head, sizeof head);
  SCOPED_TEXT json = {0};
  begin_results_document(&json, without_member(json_copy(report->environment), "header"),
                         &report->problems, &report->notes);
  for (size_t i = 0; i < report->count; i++) {
    text_add(&json, "%s\n", i ? "," : "");
    text_add_json(&json, without_member(without_member(result_json(&report->results[i]), "calls"),
                                        "refusals"));
    move_as_data(&output.pending, &json);
    output_spill(&output);
  }
  text_add(&json, "\n],\n\"functions\": ");
  text_add_json(&json, function_table(report));
  text_add(&json, "\n}\n");
  move_as_data(&output.pending, &json);
  text_add_bytes(&output.pending, (const char *)tail, sizeof tail);
  return output_commit(&output, error);
}
