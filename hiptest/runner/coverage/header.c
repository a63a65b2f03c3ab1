#include "hiptest/runner/coverage/header.h"

#include <string.h>

#include "hiptest/runner/base/files.h"

// header_functions.awk describes the line.
static void add_function(json_t *groups, char *line) {
  const char *name = strsep(&line, "\t"), *title = or_empty(strsep(&line, "\t"));
  const char *marks = or_empty(strsep(&line, "\t")), *reason = or_empty(line);
  SCOPED_JSON *key = printable_json(title);
  if (!json_object_get(groups, json_string_value(key)))
    json_object_set_new(groups, json_string_value(key), json_array());
  json_array_append_new(
      json_object_get(groups, json_string_value(key)),
      json_pack("[ooo]", printable_json(name), printable_json(marks), printable_json(reason)));
}

json_t *header_json(const struct testbed *testbed, struct text *error) {
  const char *path = testbed->manifest.setup.header_functions;
  SCOPED_TEXT content = {0};
  if (!path) text_add(error, "this bundle has no list of the header's functions");
  if (!path || !read_file(path, 1, &content, error)) return NULL;
  SCOPED_WORDS lines = {0};
  words_split(&lines, text_string(&content), "\r\n");
  if (!lines.count) {
    text_add(error, "%s names no function", path);
    return NULL;
  }
  json_t *groups = must_have(json_object());
  for (size_t i = 0; i < lines.count; i++) add_function(groups, lines.items[i]);
  const bool is_whole = options_select_everything(testbed->options) && !testbed->options->budget;
  return must_have(json_pack("{sb so}", "whole_suite", is_whole, "groups", groups));
}
