// Lets the shell tests read what hiptest writes, through real parsers.
//   inspect json FILE KEY...  prints a value. In a list, KEY is a position, or the end of a
//   "label". inspect xml FILE          prints each element with its attributes, and all text.
#include <expat.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "hiptest/runner/base/files.h"
#include "hiptest/runner/base/json.h"

static const json_t *child(const json_t *parent, const char *key) {
  if (!json_is_array(parent)) return json_object_get(parent, key);
  char *end;
  const size_t position = strtoul(key, &end, 10);
  if (!*end) return json_array_get(parent, position);
  for (size_t i = 0; i < json_array_size(parent); i++) {
    const json_t *item = json_array_get(parent, i);
    if (ends_with(or_empty(member_string(item, "label")), key)) return item;
  }
  return NULL;
}

static bool inspect_json(const struct text *content, char **keys, struct text *error) {
  json_error_t syntax;
  SCOPED_JSON *document =
      json_loadb(text_string(content), content->length, JSON_REJECT_DUPLICATES, &syntax);
  if (!document) return FAIL(error, "line %d: %s", syntax.line, syntax.text);
  const json_t *value = document;
  for (; *keys; keys++) {
    value = child(value, *keys);
    if (!value) return FAIL(error, "no %s", *keys);
  }
  if (json_is_string(value)) return puts(json_string_value(value)) >= 0;
  return json_dumpf(value, stdout, JSON_ENCODE_ANY | JSON_COMPACT) == 0 && puts("") >= 0;
}

static void print_element(void *context, const char *name, const char **attributes) {
  (void)context;
  printf("\n%s", name);
  for (; *attributes; attributes += 2) printf(" %s=%s", attributes[0], attributes[1]);
  puts("");
}

static void print_text(void *context, const char *bytes, int length) {
  (void)context;
  fwrite(bytes, 1, (size_t)length, stdout);
}

static bool inspect_xml(const struct text *content, struct text *error) {
  XML_Parser parser = XML_ParserCreate(NULL);
  XML_SetStartElementHandler(parser, print_element);
  XML_SetCharacterDataHandler(parser, print_text);
  const bool valid = XML_Parse(parser, text_string(content), (int)content->length, true) ||
                     FAIL(error, "%s", XML_ErrorString(XML_GetErrorCode(parser)));
  XML_ParserFree(parser);
  return valid;
}

int main(int count, char **arguments) {
  if (count < 3) return 2;
  SCOPED_TEXT content = {0};
  SCOPED_TEXT error = {0};
  if (read_file(arguments[2], 256, &content, &error) &&
      (strcmp(arguments[1], "xml") == 0 ? inspect_xml(&content, &error)
                                        : inspect_json(&content, arguments + 3, &error))) {
    return 0;
  }
  fprintf(stderr, "inspect: %s: %s\n", arguments[2], text_string(&error));
  return 1;
}
