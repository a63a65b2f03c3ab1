#include "hiptest/runner/known_failures/expectations.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

#include "hiptest/runner/base/files.h"
#include "hiptest/runner/base/nearest.h"
#include "hiptest/runner/known_failures/decode.h"

#define STATUSES "fail, crash, timeout, flaky or skip"

enum { MAX_FILE_MEBIBYTES = 16, MAX_LINE_LENGTH = 4096, MAX_SUGGESTED_ENTRIES = 5 };

// Cuts the first word off the line.
static char *next_word(char **line) {
  char *word = *line;
  char *end = word + strcspn(word, " ");
  *line = end + strspn(end, " ");
  *end = '\0';
  return word;
}

static bool check_pattern(const char *word, const char *pattern, struct text *error) {
  if (!starts_with(word, "//") && word[0] != '@') {
    return FAIL(error, "'%s' is not a pattern, which starts with //; a comment starts with #",
                word);
  }
  if (strpbrk(pattern, "*?")) {
    return FAIL(error, "'%s' has a wildcard; name a target, a family, or //package/...", word);
  }
  if (!strchr(pattern, ':') && !ends_with(pattern, "/...")) {
    return FAIL(error, "'%s' is neither //package:name nor //package/...", word);
  }
  for (const char *at = pattern; *at; at++) {
    if (isgraph((unsigned char)*at) && !strchr(",;\"", *at)) continue;
    return FAIL(error, "'%s' has a character that no label has; only blanks separate fields", word);
  }
  return true;
}

static bool parse_verdict(struct expectation *entry, char *line, struct text *error) {
  const char *status = next_word(&line);
  if (!*status) return FAIL(error, "a status must follow the pattern: " STATUSES);
  if (!status_parse(status, &entry->status) ||
      !(status_is_failure(entry->status) || entry->status == STATUS_SKIP)) {
    return FAIL(error, "unknown status '%s'; use " STATUSES, status);
  }
  if (!*line) return FAIL(error, "a reason must follow the status");
  entry->reason = copy_string(line);
  return true;
}

static bool parse_entry(struct expectation_file *file, char *line, size_t number,
                        struct text *error) {
  const char *word = next_word(&line);
  file->entries = make_room(file->entries, file->count, sizeof *file->entries);
  struct expectation *entry = &file->entries[file->count++];
  *entry =
      (struct expectation){.pattern = canonical_pattern(word), .path = file->path, .line = number};
  if (!check_pattern(word, entry->pattern, error) || !parse_verdict(entry, line, error)) {
    return false;
  }
  size_t earlier;
  if (!index_find(&file->by_pattern, entry->pattern, &earlier)) {
    index_set(&file->by_pattern, entry->pattern, file->count - 1);
    return true;
  }
  const struct expectation *first = &file->entries[earlier];
  return first->status == entry->status ||
         FAIL(error, "line %zu already lists %s, as %s", first->line, entry->pattern,
              status_name(first->status));
}

static bool parse_line(struct expectation_file *file, char *line, size_t number,
                       struct words *notes, struct text *error) {
  size_t length = strlen(line);
  if (length > MAX_LINE_LENGTH) {
    return FAIL(error, "the line is over %d bytes long", MAX_LINE_LENGTH);
  }
  while (length && line[length - 1] == ' ') line[--length] = '\0';
  line += strspn(line, " ");
  if (!*line || *line == '#') return true;

  char *key_end = line;
  while (isalpha((unsigned char)*key_end)) key_end++;
  const char *colon = key_end + strspn(key_end, " ");
  if (key_end == line || *colon != ':') return parse_entry(file, line, number, error);
  *key_end = '\0';
  const bool could_hold = scope_can_hold(&file->scope);
  if (!scope_add(&file->scope, line, colon + 1, error)) return false;
  if (could_hold && !scope_can_hold(&file->scope)) {
    words_adopt(notes, format_string("%s:%zu: '%s:%s' can never hold, so the file applies nowhere",
                                     file->path, number, line, colon + 1));
  }
  return file->count == 0 ||
         FAIL(error, "'%s' scopes the whole file, so it must come before the first entry", line);
}

bool expectations_parse(struct expectations *expectations, const char *path, const char *bytes,
                        size_t length, struct text *error) {
  expectations->files =
      make_room(expectations->files, expectations->count, sizeof *expectations->files);
  struct expectation_file *file = &expectations->files[expectations->count++];
  *file = (struct expectation_file){.path = copy_string(path)};

  SCOPED_TEXT decoded = {0};
  SCOPED_TEXT cause = {0};
  size_t number = 1;
  if (!decode_text(bytes, length, &decoded, &cause)) {
    for (size_t i = 0; i < decoded.length; i++) number += decoded.bytes[i] == '\n';
    return FAIL(error, "%s:%zu: %s", path, number, text_string(&cause));
  }
  for (char *rest = decoded.bytes; rest; number++) {
    if (parse_line(file, strsep(&rest, "\n"), number, &expectations->notes, &cause)) continue;
    return FAIL(error, "%s:%zu: %s", path, number, text_string(&cause));
  }
  return true;
}

bool expectations_load(struct expectations *expectations, const struct words *paths,
                       struct text *error) {
  for (size_t i = 0; i < paths->count; i++) {
    const char *path = paths->items[i];
    SCOPED_TEXT content = {0};
    if (!read_file(path, MAX_FILE_MEBIBYTES, &content, error) ||
        !expectations_parse(expectations, path, text_string(&content), content.length, error)) {
      return false;
    }
  }
  return true;
}

bool expectations_need_host(const struct expectations *expectations, const struct setup *setup,
                            const struct target *target) {
  if (target_device_count(target) == 0) return false;
  SCOPED_WORDS patterns = {0};
  patterns_of_target(target, &patterns);
  for (size_t i = 0; i < expectations->count; i++) {
    const struct expectation_file *file = &expectations->files[i];
    if (!scope_allows_setup(&file->scope, setup, target)) continue;
    for (size_t j = 0; j < patterns.count && scope_depends_on_platform(&file->scope); j++) {
      if (index_find(&file->by_pattern, patterns.items[j], NULL)) return true;
    }
  }
  return false;
}

const struct expectation *expectations_find(const struct expectations *expectations,
                                            const struct setup *setup, const struct platform *host,
                                            const struct target *target) {
  if (expectations->count == 0) return NULL;
  SCOPED_PLATFORM build = {0};
  platform_of_build(&build, setup);
  const struct platform *platform = target_device_count(target) ? host : &build;
  SCOPED_WORDS patterns = {0};
  patterns_of_target(target, &patterns);
  for (size_t i = 0; i < patterns.count; i++) {
    for (size_t j = expectations->count; j-- > 0;) {
      const struct expectation_file *file = &expectations->files[j];
      size_t position;
      if (index_find(&file->by_pattern, patterns.items[i], &position) &&
          scope_allows_setup(&file->scope, setup, target) &&
          scope_allows_platform(&file->scope, platform)) {
        return &file->entries[position];
      }
    }
  }
  return NULL;
}

bool expectation_allows_fail(const struct expectation *expectation) {
  return expectation && (expectation->status == STATUS_FAIL || expectation->status == STATUS_FLAKY);
}

static void list_valid_patterns(struct pattern_set *valid, const struct manifest *manifest) {
  pattern_set_fill(valid, &manifest->scenarios);
  for (size_t i = 0; i < manifest->self_tests.target_count; i++) {
    const struct suite one = {.targets = &manifest->self_tests.targets[i], .target_count = 1};
    if (target_is_premise(one.targets)) pattern_set_fill(valid, &one);
  }
}

void expectations_find_stale(const struct expectations *expectations,
                             const struct manifest *manifest, struct words *notes) {
  SCOPED(pattern_set_free) struct pattern_set valid = {0};
  size_t stale = 0;
  for (size_t i = 0; i < expectations->count; i++) {
    for (size_t j = 0; j < expectations->files[i].count; j++) {
      const struct expectation *entry = &expectations->files[i].entries[j];
      if (valid.patterns.count == 0) list_valid_patterns(&valid, manifest);
      if (index_find(&valid.index, entry->pattern, NULL)) continue;
      struct text note = {0};
      text_add(&note, "%s:%zu: %s names no target", entry->path, entry->line, entry->pattern);
      // Each suggestion walks the whole suite.
      if (stale++ < MAX_SUGGESTED_ENTRIES) text_add_nearest(&note, entry->pattern, &valid.patterns);
      words_adopt(notes, text_take(&note));
    }
  }
}

void expectations_free(struct expectations *expectations) {
  for (size_t i = 0; i < expectations->count; i++) {
    struct expectation_file *file = &expectations->files[i];
    for (size_t j = 0; j < file->count; j++) {
      free(file->entries[j].pattern);
      free(file->entries[j].reason);
    }
    free(file->entries);
    free(file->path);
    scope_free(&file->scope);
    index_free(&file->by_pattern);
  }
  free(expectations->files);
  words_free(&expectations->notes);
  *expectations = (struct expectations){0};
}
