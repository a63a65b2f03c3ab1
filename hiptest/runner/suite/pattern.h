// Target patterns. Each has one canonical spelling, and a target is matched by only a handful of
// those, so matching is a few table look-ups however many patterns there are.
#ifndef HIPTEST_RUNNER_SUITE_PATTERN_H_
#define HIPTEST_RUNNER_SUITE_PATTERN_H_

#include "hiptest/runner/base/index.h"
#include "hiptest/runner/suite/manifest.h"

// Drops the repository, adds a missing "//", and spells ":*" and "/...:all" as ":all" and "/...".
char *canonical_pattern(const char *pattern);
// Lists the patterns that match the target, the most specific first.
void patterns_of_target(const struct target *target, struct words *patterns);

// Whether the text is the pattern, in which '*' stands for any run of characters.
bool matches_wildcard(const char *pattern, const char *text);
// Whether a canonical pattern with '*' in its name matches the target's label or its family's.
bool wildcard_selects(const char *pattern, const struct target *target);

// Every pattern without a wildcard that matches a target of a suite.
struct pattern_set {
  struct words patterns;
  struct index index;
};

void pattern_set_fill(struct pattern_set *set, const struct suite *suite);
void pattern_set_free(struct pattern_set *set);

#endif  // HIPTEST_RUNNER_SUITE_PATTERN_H_
