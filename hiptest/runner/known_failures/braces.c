#include "hiptest/runner/known_failures/braces.h"

#include <stdlib.h>
#include <string.h>

#include "hiptest/runner/base/index.h"

enum { MAX_PATTERNS = 1024, MAX_STEPS = 8 * MAX_PATTERNS, MAX_DEPTH = 32 };

// The deepest nesting, or -1 if a brace lacks its partner.
static int depth_of(const char *word) {
  int depth = 0, deepest = 0;
  for (const char *at = word; *at && depth >= 0; at++) {
    depth += (*at == '{') - (*at == '}');
    if (depth > deepest) deepest = depth;
  }
  return depth ? -1 : deepest;
}

// The comma or the closing brace that ends the choice.
static const char *end_of_choice(const char *at) {
  for (int depth = 0; depth || !strchr(",}", *at); at++) depth += (*at == '{') - (*at == '}');
  return at;
}

bool expand_braces(const char *word, struct words *patterns, struct text *error) {
  const int depth = depth_of(word);
  // The first release took such a brace for a part of the name.
  if (depth < 0 && !strchr(word, ',')) {
    words_add(patterns, word);
    return true;
  }
  if (depth < 0)
    return FAIL(error, "'%s' has a brace without its partner; leave no blank in a pattern", word);
  if (depth > MAX_DEPTH) return FAIL(error, "braces are nested over %d deep", MAX_DEPTH);
  SCOPED_WORDS pending = {0};
  words_add(&pending, word);
  for (size_t done = 0, steps = 0; pending.count; steps++) {
    char *next = pending.items[--pending.count];
    const char *open = strchr(next, '{'), *close = open;
    if (!open) {
      words_adopt(patterns, next);
      done++;
      continue;
    }
    while (*close != '}') close = end_of_choice(close + 1);
    SCOPED_WORDS choices = {0};
    for (const char *at = open; at < close; at = end_of_choice(at + 1)) {
      words_adopt(&choices,
                  format_string("%.*s%.*s%s", (int)(open - next), next,
                                (int)(end_of_choice(at + 1) - at - 1), at + 1, close + 1));
    }
    free(next);
    while (choices.count) words_adopt(&pending, choices.items[--choices.count]);
    if (done + pending.count > MAX_PATTERNS)
      return FAIL(error, "the braces stand for over %d patterns", MAX_PATTERNS);
    if (steps > MAX_STEPS) return FAIL(error, "too many braces hold only one choice");
  }
  return true;
}

// An underscore that all the choices start with stays in front.
static char *choice_of(const struct words *choices) {
  if (choices->count == 1) return copy_string(choices->items[0]);
  bool share_underscore = true;
  for (size_t i = 0; i < choices->count; i++) share_underscore &= *choices->items[i] == '_';
  struct text choice = {0};
  text_add(&choice, "%s", share_underscore ? "_" : "");
  for (size_t i = 0; i < choices->count; i++)
    text_add(&choice, "%c%s", i ? ',' : '{', choices->items[i] + share_underscore);
  text_add(&choice, "}");
  return text_take(&choice);
}

static size_t first_part_length(const char *name) {
  return *name ? 1 + strcspn(name + 1, "_") : 0;
}

// Names that start with the same part share it, and so do first parts that have the same endings.
// NOLINTNEXTLINE(misc-no-recursion): each level takes a part off the names.
static char *factor(const struct words *names, int depth) {
  if (names->count == 1 || depth + 2 >= MAX_DEPTH) return choice_of(names);
  SCOPED_WORDS firsts = {0};
  SCOPED_WORDS endings = {0};
  for (size_t i = 0; i < names->count; i++) {
    const size_t length = first_part_length(names->items[i]);
    SCOPED_TEXT first = {0};
    text_add_bytes(&first, names->items[i], length);
    if (words_contain(&firsts, text_string(&first))) continue;
    SCOPED_WORDS rests = {0};
    for (size_t j = i; j < names->count; j++) {
      const char *name = names->items[j];
      if (first_part_length(name) == length && starts_with(name, text_string(&first)))
        words_add(&rests, name + length);
    }
    words_add(&firsts, text_string(&first));
    words_adopt(&endings, factor(&rests, depth + 1));
  }
  SCOPED_WORDS choices = {0};
  SCOPED_INDEX seen = {0};
  for (size_t i = 0; i < firsts.count; i++) {
    if (index_find(&seen, endings.items[i], NULL)) continue;
    index_set(&seen, endings.items[i], i);
    SCOPED_WORDS alike = {0};
    for (size_t j = i; j < firsts.count; j++) {
      if (strcmp(endings.items[j], endings.items[i]) == 0) words_add(&alike, firsts.items[j]);
    }
    if (!*endings.items[i]) {
      words_add_all(&choices, &alike);
      continue;
    }
    char *start = choice_of(&alike);
    words_adopt(&choices, format_string("%s%s", start, endings.items[i]));
    free(start);
  }
  return choice_of(&choices);
}

void join_in_braces(const struct words *patterns, size_t room, struct words *words) {
  SCOPED_INDEX joined = {0};
  for (size_t i = 0; i < patterns->count; i++) {
    const char *first = patterns->items[i], *colon = strchr(first, ':');
    if (index_find(&joined, first, NULL)) continue;
    if (!colon || strpbrk(first, "{}")) {
      words_add(words, first);
      continue;
    }
    const size_t package_length = (size_t)(colon + 1 - first);
    SCOPED_WORDS names = {0};
    for (size_t j = i, length = package_length; j < patterns->count && names.count < MAX_PATTERNS;
         j++) {
      const char *other = patterns->items[j];
      if (strncmp(other, first, package_length) != 0 || strpbrk(other, "{}") ||
          index_find(&joined, other, NULL))
        continue;
      length += strlen(other + package_length) + strlen("{,}");
      if (names.count && length > room) break;
      words_add(&names, other + package_length);
      index_set(&joined, other, j);
    }
    char *name = factor(&names, 0);
    words_adopt(words, format_string("%.*s%s", (int)package_length, first, name));
    free(name);
  }
}
