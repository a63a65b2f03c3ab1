#include "hiptest/runner/known_failures/expectations.h"

#include <ctype.h>
#include <fnmatch.h>
#include <stdlib.h>
#include <string.h>

#include "hiptest/runner/base/files.h"
#include "hiptest/runner/base/nearest.h"
#include "hiptest/runner/known_failures/braces.h"
#include "hiptest/runner/known_failures/decode.h"

#define STATUSES "fail, crash, timeout, flaky or skip"

enum { MAX_SUGGESTED_ENTRIES = 5, MAX_ADDED_BY_BRACES = 100000, MAX_WILDCARDS_ADDED = 4096 };

static const char *from_package_on(const char *label) {
  const char *package = strstr(label, "//");
  return package ? package : label;
}

bool pattern_matches(const char *pattern, const char *label, const char *family) {
  label = from_package_on(label);
  const char *colon = strchr(pattern, ':');
  if (!colon) {
    const size_t length = strlen(pattern) - strlen("/...");
    return length == 1 || (strncmp(pattern, label, length) == 0 && strchr(":/", label[length]));
  }
  if (strncmp(pattern, label, (size_t)(colon + 1 - pattern)) != 0) return false;
  const char *name = colon + 1, *own_name = label_name(label), *family_name = label_name(family);
  if (!strchr(name, '*'))
    return strcmp(name, "all") == 0 || strcmp(name, own_name) == 0 ||
           strcmp(name, family_name) == 0;
  return fnmatch(name, own_name, FNM_NOESCAPE) == 0 ||
         fnmatch(name, family_name, FNM_NOESCAPE) == 0;
}

bool pattern_is_within_family(const char *pattern, const char *family) {
  return strchr(pattern, '*') ? starts_with(pattern, from_package_on(family))
                              : ends_with(family, pattern);
}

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
  const char *star = strchr(pattern, '*');
  if (star && !memchr(pattern, ':', (size_t)(star - pattern))) {
    return FAIL(error, "'%s' has a wildcard in its package; only a name may have one", word);
  }
  if (strpbrk(pattern, star ? "?[" : "?"))
    return FAIL(error, "'%s' has a wildcard that is not *", word);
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
  char *bracket = line + strcspn(line, " (");
  if (*bracket == '(') {
    char *end = strchr(bracket, ')');
    if (!end) return FAIL(error, "the bracket after the status is never closed");
    *end = '\0';
    if (!excuse_parse(&entry->excuse, bracket + 1, error)) return false;
    memset(bracket, ' ', (size_t)(end + 1 - bracket));
  }
  const char *status = next_word(&line);
  if (!*status) return FAIL(error, "a status must follow the pattern: " STATUSES);
  if (!status_parse(status, &entry->status) ||
      !(status_is_failure(entry->status) || entry->status == STATUS_SKIP)) {
    return FAIL(error, "unknown status '%s'; use " STATUSES, status);
  }
  if (entry->status == STATUS_SKIP && excuse_is_narrow(&entry->excuse))
    return FAIL(error, "a target that is skipped has no call and no symptom to name");
  if (!*line) return FAIL(error, "a reason must follow the status");
  entry->reason = copy_string(line);
  return true;
}

// After a blank, brackets are a part of the reason, and the entry excuses more than it seems to.
static void note_loose_brackets(const struct expectation *entry, struct words *notes) {
  const char *reason = entry->reason;
  if (*reason != '(' || excuse_is_narrow(&entry->excuse)) return;
  SCOPED_TEXT first = {0};
  text_add_bytes(&first, reason + 1, strcspn(reason + 1, ", )"));
  if (!is_symptom(text_string(&first)) && !starts_with(text_string(&first), "hip")) return;
  words_adopt(notes, format_string("%s:%zu: the brackets are read as a part of the reason; to name "
                                   "what the entry excuses, leave no blank before them",
                                   entry->path, entry->line));
}

static bool add_entry(struct expectation_file *file, const char *word, char *verdict, size_t number,
                      struct text *error) {
  file->entries = make_room(file->entries, file->count, sizeof *file->entries);
  struct expectation *entry = &file->entries[file->count++];
  *entry =
      (struct expectation){.pattern = canonical_pattern(word), .path = file->path, .line = number};
  if (!check_pattern(word, entry->pattern, error) || !parse_verdict(entry, verdict, error)) {
    return false;
  }
  size_t earlier;
  if (!index_find(&file->by_pattern, entry->pattern, &earlier)) {
    index_set(&file->by_pattern, entry->pattern, file->count - 1);
    if (!strchr(entry->pattern, '*')) return true;
    file->wildcards = make_room(file->wildcards, file->wildcard_count, sizeof *file->wildcards);
    file->wildcards[file->wildcard_count++] = file->count - 1;
    return true;
  }
  const struct expectation *first = &file->entries[earlier];
  if (excuse_is_narrow(&first->excuse) != excuse_is_narrow(&entry->excuse)) {
    return FAIL(error, "line %zu already lists %s; name a call or a symptom on both lines",
                first->line, entry->pattern);
  }
  return first->status == entry->status || excuse_is_narrow(&entry->excuse) ||
         FAIL(error, "line %zu already lists %s, as %s", first->line, entry->pattern,
              status_name(first->status));
}

static bool parse_entry(struct expectation_file *file, char *line, size_t number,
                        struct words *notes, struct text *error) {
  SCOPED_WORDS patterns = {0};
  if (!expand_braces(next_word(&line), &patterns, error)) return false;
  if (file->count + patterns.count > number + MAX_ADDED_BY_BRACES)
    return FAIL(error, "braces add over %d patterns to the file", MAX_ADDED_BY_BRACES);
  for (size_t i = 0; i < patterns.count; i++) {
    char *verdict = copy_string(line);
    const bool is_added = add_entry(file, patterns.items[i], verdict, number, error);
    free(verdict);
    if (!is_added) return false;
    if (i == 0) note_loose_brackets(&file->entries[file->count - 1], notes);
  }
  // Each of these is tried on every target.
  return file->wildcard_count <= number + MAX_WILDCARDS_ADDED ||
         FAIL(error, "braces add over %d patterns with a * to the file", MAX_WILDCARDS_ADDED);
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
  if (key_end == line || *colon != ':') return parse_entry(file, line, number, notes, error);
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
  for (size_t i = 0; i < file->count; i++) {
    file->entries[i].first = file->entries;
    file->entries[i].end = file->entries + file->count;
  }
  return true;
}

bool expectations_load(struct expectations *expectations, const struct words *paths,
                       struct text *error) {
  for (size_t i = 0; i < paths->count; i++) {
    const char *path = paths->items[i];
    SCOPED_TEXT content = {0};
    if (!read_file(path, MAX_EXPECTATIONS_MEBIBYTES, &content, error) ||
        !expectations_parse(expectations, path, text_string(&content), content.length, error)) {
      return false;
    }
  }
  return true;
}

struct match {
  const struct expectation *entry;
  size_t rank;  // The more specific, the higher.
};

static void consider(struct match *best, const struct expectation *entry, size_t rank) {
  if (rank >= best->rank) *best = (struct match){entry, rank};
}

// Families and wildcards rank by the characters that they spell out, above any package.
static size_t rank_of_name(const char *pattern) {
  size_t rank = MAX_LABEL_LENGTH;
  for (const char *at = label_name(pattern); *at; at++) rank += *at == '*' ? 0 : 2;
  return rank + !strchr(pattern, '*');
}

// `patterns` are those of the target.
static struct match best_match(const struct expectation_file *file, const struct target *target,
                               const struct words *patterns) {
  struct match best = {0};
  if (!file->entries) return best;
  for (size_t i = 0, position; i < patterns->count && !best.entry; i++) {
    const char *pattern = patterns->items[i];
    if (!index_find(&file->by_pattern, pattern, &position)) continue;
    consider(&best, &file->entries[position],
             i == 0   ? SIZE_MAX
             : i == 1 ? rank_of_name(pattern)
                      : patterns->count - i);
  }
  for (size_t i = 0; i < file->wildcard_count; i++) {
    const struct expectation *entry = &file->entries[file->wildcards[i]];
    if (pattern_matches(entry->pattern, target->label, target->family->label))
      consider(&best, entry, rank_of_name(entry->pattern));
  }
  return best;
}

bool expectations_need_host(const struct expectations *expectations, const struct setup *setup,
                            const struct target *target) {
  if (target_device_count(target) == 0) return false;
  SCOPED_WORDS patterns = {0};
  patterns_of_target(target, &patterns);
  for (size_t i = 0; i < expectations->count; i++) {
    const struct expectation_file *file = &expectations->files[i];
    if (scope_allows_setup(&file->scope, setup, target) &&
        scope_depends_on_platform(&file->scope) && best_match(file, target, &patterns).entry) {
      return true;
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
  struct match best = {0};
  for (size_t i = 0; i < expectations->count; i++) {
    const struct expectation_file *file = &expectations->files[i];
    if (!scope_allows_setup(&file->scope, setup, target) ||
        !scope_allows_platform(&file->scope, platform)) {
      continue;
    }
    const struct match match = best_match(file, target, &patterns);
    if (match.entry) consider(&best, match.entry, match.rank);
  }
  return best.entry;
}

static bool excuses(const struct expectation *entry, const struct failure *failure) {
  return (entry->status == failure->status || entry->status == STATUS_FLAKY) &&
         excuse_fits(&entry->excuse, failure->suspects, failure->symptom);
}

const struct expectation *expectation_excusing(const struct expectation *expectation,
                                               const struct failure *failure) {
  if (!expectation || !status_is_failure(failure->status)) return NULL;
  if (excuses(expectation, failure)) return expectation;
  if (!excuse_is_narrow(&expectation->excuse)) return NULL;
  for (const struct expectation *other = expectation->first; other < expectation->end; other++) {
    if (excuse_is_narrow(&other->excuse) &&
        pattern_matches(other->pattern, failure->label, failure->family) &&
        excuses(other, failure)) {
      return other;
    }
  }
  return NULL;
}

void text_add_listed_status(struct text *text, const struct expectation *expectation) {
  text_add(text, "%s", status_name(expectation->status));
  text_add_excuse(text, &expectation->excuse);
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

static bool is_valid(const struct pattern_set *valid, const char *pattern) {
  if (!strchr(pattern, '*')) return index_find(&valid->index, pattern, NULL);
  for (size_t i = 0; i < valid->patterns.count; i++) {
    const char *label = valid->patterns.items[i];
    const bool is_label = strchr(label, ':') && !ends_with(label, ":all");
    if (is_label && pattern_matches(pattern, label, label)) return true;
  }
  return false;
}

void expectations_find_stale(const struct expectations *expectations,
                             const struct manifest *manifest, struct words *notes) {
  SCOPED(pattern_set_free) struct pattern_set valid = {0};
  size_t stale = 0;
  for (size_t i = 0; i < expectations->count; i++) {
    for (size_t j = 0; j < expectations->files[i].count; j++) {
      const struct expectation *entry = &expectations->files[i].entries[j];
      if (valid.patterns.count == 0) list_valid_patterns(&valid, manifest);
      if (is_valid(&valid, entry->pattern)) continue;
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
      excuse_free(&file->entries[j].excuse);
    }
    free(file->wildcards);
    free(file->entries);
    free(file->path);
    scope_free(&file->scope);
    index_free(&file->by_pattern);
  }
  free(expectations->files);
  words_free(&expectations->notes);
  *expectations = (struct expectations){0};
}
