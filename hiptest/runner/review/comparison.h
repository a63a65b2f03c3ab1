// What changed between two runs.
#ifndef HIPTEST_RUNNER_REVIEW_COMPARISON_H_
#define HIPTEST_RUNNER_REVIEW_COMPARISON_H_

#include "hiptest/runner/results/report.h"

// Up to CHANGE_NEW_CLIFF, each is a regression.
enum change {
  CHANGE_NEW_PROBLEM,
  CHANGE_NEW_FAILURE,
  CHANGE_NEW_SKIP,
  CHANGE_MISSING,
  CHANGE_SLOWER,
  CHANGE_NEW_CLIFF,
  CHANGE_FIXED,
  CHANGE_FASTER,
  CHANGE_INCONCLUSIVE,
  CHANGE_SAME,
  CHANGE_COUNT,
};

// Each subject has one detail.
struct comparison {
  struct words warnings;
  struct words subjects[CHANGE_COUNT];
  struct words details[CHANGE_COUNT];
  struct words causes[CHANGE_COUNT];    // Of the new failures, and of the fixed ones.
  struct words examples[CHANGE_COUNT];  // One for each cause.
  size_t still_failing;
  size_t added;
  bool checked_nothing;  // Of the new run.
};

// Both come from `gather_results`. Their causes become those of what changed.
void compare_reports(struct comparison *comparison, struct report *before, struct report *after);
size_t count_regressions(const struct comparison *comparison);
void print_comparison(const struct comparison *comparison, bool as_markdown);
void comparison_free(struct comparison *comparison);

#endif  // HIPTEST_RUNNER_REVIEW_COMPARISON_H_
