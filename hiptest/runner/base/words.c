#include "hiptest/runner/base/words.h"

#include <stdlib.h>
#include <string.h>

void words_adopt(struct words *words, char *word) {
  words->items = make_room(words->items, words->count + 1, sizeof *words->items);
  words->items[words->count++] = word;
  words->items[words->count] = NULL;
}

void words_add(struct words *words, const char *word) {
  words_adopt(words, copy_string(word));
}

void words_add_all(struct words *words, const struct words *more) {
  for (size_t i = 0; i < more->count; i++) words_add(words, more->items[i]);
}

void words_split(struct words *words, const char *string, const char *separators) {
  while (*(string += strspn(string, separators))) {
    const size_t length = strcspn(string, separators);
    words_adopt(words, must_have(strndup(string, length)));
    string += length;
  }
}

void words_split_new(struct words *words, const char *string, const char *separators) {
  SCOPED_WORDS parts = {0};
  words_split(&parts, string, separators);
  for (size_t i = 0; i < parts.count; i++) {
    if (!words_contain(words, parts.items[i])) words_add(words, parts.items[i]);
  }
}

bool words_contain(const struct words *words, const char *word) {
  for (size_t i = 0; i < words->count; i++) {
    if (strcmp(words->items[i], word) == 0) return true;
  }
  return false;
}

static int compare_words(const void *a, const void *b) {
  return strcmp(*(char *const *)a, *(char *const *)b);
}

void words_sort(struct words *words) {
  if (words->count) qsort(words->items, words->count, sizeof *words->items, compare_words);
}

void words_free(struct words *words) {
  for (size_t i = 0; i < words->count; i++) free(words->items[i]);
  free(words->items);
  *words = (struct words){0};
}

void text_add_words(struct text *text, const struct words *words, const char *separator) {
  for (size_t i = 0; i < words->count; i++) {
    text_add(text, "%s%s", i ? separator : "", words->items[i]);
  }
}

bool list_has(const char *list, const char *word) {
  const size_t word_length = strlen(word);
  while (*list) {
    const size_t length = strcspn(list, ",");
    if (length == word_length && memcmp(list, word, length) == 0) return true;
    list += length + (list[length] == ',');
  }
  return false;
}
