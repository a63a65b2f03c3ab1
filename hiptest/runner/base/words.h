// Lists of strings.
#ifndef HIPTEST_RUNNER_BASE_WORDS_H_
#define HIPTEST_RUNNER_BASE_WORDS_H_

#include "hiptest/runner/base/text.h"

#define SCOPED_WORDS SCOPED(words_free) struct words

// Owns its items. A zeroed list is empty; any other ends with a null, like `argv`.
struct words {
  char **items;
  size_t count;
};

void words_add(struct words *words, const char *word);
// Takes ownership of the word.
void words_adopt(struct words *words, char *word);
void words_add_all(struct words *words, const struct words *more);
// Leaves out empty parts.
void words_split(struct words *words, const char *string, const char *separators);
// The same, and leaves out the parts that the list has.
void words_split_new(struct words *words, const char *string, const char *separators);
bool words_contain(const struct words *words, const char *word);
void words_sort(struct words *words);
void words_free(struct words *words);
void text_add_words(struct text *text, const struct words *words, const char *separator);

// Whether a list such as "perf,smoke" has the word.
bool list_has(const char *list, const char *word);

#endif  // HIPTEST_RUNNER_BASE_WORDS_H_
