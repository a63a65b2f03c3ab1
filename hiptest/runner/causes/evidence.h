// What a run shows of each target, however many devices it ran on.
#ifndef HIPTEST_RUNNER_CAUSES_EVIDENCE_H_
#define HIPTEST_RUNNER_CAUSES_EVIDENCE_H_

#include "hiptest/runner/base/index.h"
#include "hiptest/runner/results/report.h"

struct witness {
  const struct result *pass;  // One of its passes, or null.
  size_t failures;
  size_t next_in_family;  // 0 after the last.
};

struct evidence {
  struct witness *witnesses;
  size_t count;
  struct index by_label;
  struct index by_family;  // The first of each.
};

// Failures, as pointers into their report.
struct members {
  struct result **items;
  size_t count;
};

void evidence_collect(struct evidence *evidence, const struct report *report);
const struct witness *witness_of(const struct evidence *evidence, const struct result *result);
// Its pass, if it never went wrong. Else null.
const struct result *clean_pass(const struct witness *witness);
void evidence_free(struct evidence *evidence);

void members_add(struct members *members, struct result *result);
void members_free(struct members *members);

#endif  // HIPTEST_RUNNER_CAUSES_EVIDENCE_H_
