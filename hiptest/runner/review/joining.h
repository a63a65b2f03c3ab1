// Makes one report of many, such as those of shards, of hosts or of Bazel's tests.
#ifndef HIPTEST_RUNNER_REVIEW_JOINING_H_
#define HIPTEST_RUNNER_REVIEW_JOINING_H_

#include "hiptest/runner/base/index.h"
#include "hiptest/runner/results/report.h"

// Set `report`, and leave the rest zeroed.
struct joining {
  struct report *report;
  struct result *results;  // As they came, with their hosts and bus ids as far as they are known.
  struct candidate *candidates;
  size_t count;
  size_t part_count;
  struct index known_notes;
  json_t *hosts;               // What each host has, by its name.
  struct words problem_hosts;  // For each of the parts' problems.
  struct words problems;
};

// Takes the part's results. `depth` counts the folders between it and the one that was named.
void joining_add(struct joining *joining, struct report *part, int depth);
// Settles which results stand, sorts them by family, and frees the rest.
void joining_finish(struct joining *joining);

#endif  // HIPTEST_RUNNER_REVIEW_JOINING_H_
