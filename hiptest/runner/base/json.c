#include "hiptest/runner/base/json.h"

#include <stdint.h>
#include <stdlib.h>

#include "hiptest/runner/base/escape.h"
#include "hiptest/runner/base/files.h"

// A parsed value takes about 64 bytes, and an object or a list four times as much again. What
// hiptest writes weighs under one unit for every 15 bytes.
enum { CONTAINER_WEIGHT = 4, BYTES_PER_WEIGHT = 4, FREE_WEIGHT = 1 << 18, MAX_WEIGHT = 1 << 24 };

static bool check_weight(const struct text *content, const char *path, struct text *error) {
  const size_t in_proportion = FREE_WEIGHT + content->length / BYTES_PER_WEIGHT;
  const size_t limit = in_proportion < MAX_WEIGHT ? in_proportion : MAX_WEIGHT;
  size_t weight = 0;
  bool in_string = false;
  for (size_t i = 0; i < content->length && weight <= limit; i++) {
    const char byte = content->bytes[i];
    in_string ^= byte == '"';
    if (in_string) {
      i += byte == '\\';
    } else {
      weight += byte == '{' || byte == '[' ? CONTAINER_WEIGHT : byte == ',';
    }
  }
  return weight <= limit ||
         FAIL(error, "%s has too many JSON values for a file of hiptest's of that size", path);
}

static const char *path_being_parsed;

// Jansson would report a failed allocation as a syntax error.
static void *allocate_or_exit(size_t size) {
  void *memory = malloc(size);
  if (memory) return memory;
  fprintf(stderr, "hiptest: out of memory while reading %s\n", path_being_parsed);
  exit(2);
}

json_t *parse_json_document(const struct text *content, const char *path, struct text *error) {
  if (!check_weight(content, path, error)) return NULL;
  json_error_t syntax;
  const size_t mark = starts_with(text_string(content), "\xef\xbb\xbf") ? 3 : 0;
  path_being_parsed = path;
  json_set_alloc_funcs(allocate_or_exit, free);
  json_t *document = json_loadb(text_string(content) + mark, content->length - mark, 0, &syntax);
  json_set_alloc_funcs(malloc, free);
  if (!document) {
    const bool is_cut = json_error_code(&syntax) == json_error_premature_end_of_input;
    text_add(error, "%s:%d: %snot valid JSON: %s", path, syntax.line,
             is_cut ? "cut short, and " : "", syntax.text);
    return NULL;
  }
  if (json_integer_value(json_object_get(document, "schema")) == 1) return document;
  text_add(error, "%s: \"schema\" must be 1; was it written by another version of hiptest?", path);
  json_decref(document);
  return NULL;
}

json_t *read_json_document(const char *path, size_t max_mebibytes, struct text *error) {
  SCOPED_TEXT content = {0};
  return read_file(path, max_mebibytes, &content, error)
             ? parse_json_document(&content, path, error)
             : NULL;
}

json_t *printable_json(const char *string) {
  SCOPED_TEXT printable = {0};
  text_add_printable(&printable, or_empty(string), SIZE_MAX);
  return must_have(json_string(text_string(&printable)));
}

json_t *words_json(const struct words *words) {
  json_t *array = must_have(json_array());
  for (size_t i = 0; i < words->count; i++) {
    json_array_append_new(array, printable_json(words->items[i]));
  }
  return array;
}

static int add_chunk(const char *bytes, size_t length, void *text) {
  text_add_bytes(text, bytes, length);
  return 0;
}

void text_add_json(struct text *text, json_t *value) {
  json_dump_callback(must_have(value), add_chunk, text, JSON_REAL_PRECISION(9) | JSON_ENCODE_ANY);
  json_decref(value);
}

const char *member_string(const json_t *object, const char *key) {
  return json_string_value(json_object_get(object, key));
}

bool read_string_member(const json_t *object, const char *key, bool required, char **value,
                        struct text *error) {
  const json_t *member = json_object_get(object, key);
  if (!member || json_is_null(member)) return !required || FAIL(error, "\"%s\" is missing", key);
  if (!json_is_string(member)) return FAIL(error, "\"%s\" must be a string", key);
  *value = copy_string(json_string_value(member));
  return true;
}

bool read_words_member(const json_t *object, const char *key, struct words *value,
                       struct text *error) {
  const json_t *member = json_object_get(object, key);
  if (member && !json_is_array(member)) return FAIL(error, "\"%s\" must be a list", key);
  for (size_t i = 0; i < json_array_size(member); i++) {
    const char *word = json_string_value(json_array_get(member, i));
    if (!word) return FAIL(error, "\"%s\" must hold only strings", key);
    words_add(value, word);
  }
  return true;
}
