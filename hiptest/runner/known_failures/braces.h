// Choices in a pattern, such as fill_{1d,2d}_pinned, which stand for several patterns.
#ifndef HIPTEST_RUNNER_KNOWN_FAILURES_BRACES_H_
#define HIPTEST_RUNNER_KNOWN_FAILURES_BRACES_H_

#include "hiptest/runner/base/text.h"
#include "hiptest/runner/base/words.h"

// Adds the patterns that the word stands for.
bool expand_braces(const char *word, struct words *patterns, struct text *error);
// Adds words that stand for exactly these patterns: one for each package, unless that takes more
// than `room` bytes.
void join_in_braces(const struct words *patterns, size_t room, struct words *words);

#endif  // HIPTEST_RUNNER_KNOWN_FAILURES_BRACES_H_
