#include "hiptest/runner/review/hosts.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

#include "hiptest/runner/base/files.h"
#include "hiptest/runner/base/index.h"
#include "hiptest/runner/known_failures/decode.h"

enum { MAX_FILE_MEBIBYTES = 4 };

static void add_short_name(struct text *text, const char *name) {
  const bool is_address = !name[strspn(name, "0123456789.")];
  for (; *name && (is_address || *name != '.'); name++)
    text_add(text, "%c", tolower((unsigned char)*name));
}

bool is_same_host(const char *a, const char *b) {
  SCOPED_TEXT left = {0};
  SCOPED_TEXT right = {0};
  add_short_name(&left, a);
  add_short_name(&right, b);
  return strcmp(text_string(&left), text_string(&right)) == 0;
}

// Such as "node1", "user@node1:22" or "slots=8", which names no host.
static bool take_word(struct words *names, char *word, struct text *error) {
  if (strchr(word, '=')) return true;
  if (strchr(word, '['))
    return FAIL(error, "'%s' is a range; write it out with `scontrol show hostnames`", word);
  char *name = strchr(word, '@') ? strchr(word, '@') + 1 : word;
  const size_t length = strcspn(name, ":");
  for (size_t i = 0; i < length || i == 0; i++) {
    if (i == length || !(isalnum((unsigned char)name[i]) || strchr("-_.", name[i])))
      return FAIL(error, "'%s' is not the name of a host", word);
  }
  name[length] = '\0';
  words_add(names, name);
  return true;
}

bool read_host_names(struct words *names, const char *path, struct text *error) {
  SCOPED_TEXT content = {0};
  SCOPED_TEXT decoded = {0};
  SCOPED_TEXT cause = {0};
  if (!read_file(path, MAX_FILE_MEBIBYTES, &content, error)) return false;
  if (!decode_text(text_string(&content), content.length, &decoded, &cause))
    return FAIL(error, "%s: %s", path, text_string(&cause));
  size_t number = 1;
  for (char *rest = decoded.bytes; rest; number++) {
    char *line = strsep(&rest, "\n");
    line[strcspn(line, "#")] = '\0';
    SCOPED_WORDS words = {0};
    words_split(&words, line, " ,;");
    for (size_t i = 0; i < words.count; i++) {
      if (!take_word(names, words.items[i], &cause))
        return FAIL(error, "%s:%zu: %s", path, number, text_string(&cause));
    }
  }
  return names->count || FAIL(error, "%s names no host", path);
}

// Tells whether the host is new.
static bool note_host(struct index *known, const char *name) {
  SCOPED_TEXT key = {0};
  add_short_name(&key, name);
  if (index_find(known, text_string(&key), NULL)) return false;
  index_set(known, text_string(&key), 0);
  return true;
}

void report_missing_hosts(struct report *report, const struct words *expected) {
  SCOPED_INDEX known = {0};
  note_host(&known, or_empty(member_string(report->environment, "host")));
  json_t *hosts = json_object_get(report->environment, "hosts");
  for (void *at = json_object_iter(hosts); at; at = json_object_iter_next(hosts, at))
    note_host(&known, json_object_iter_key(at));
  for (size_t i = 0; i < report->missing_hosts.count; i++)
    note_host(&known, report->missing_hosts.items[i]);
  for (size_t i = 0; i < expected->count; i++) {
    const char *name = expected->items[i];
    if (!note_host(&known, name)) continue;
    words_add(&report->missing_hosts, name);
    words_adopt(&report->problems, format_string("%s has no results here", name));
  }
}
