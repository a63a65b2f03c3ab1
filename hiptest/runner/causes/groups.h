// Sorts failures that have their culprits into groups, each of which looks like one bug.
#ifndef HIPTEST_RUNNER_CAUSES_GROUPS_H_
#define HIPTEST_RUNNER_CAUSES_GROUPS_H_

#include "hiptest/runner/causes/evidence.h"

struct groups {
  struct members *items;
  size_t count;
};

// These two are never null.
const char *symptom_of(const struct result *failure);
const char *culprit_of(const struct result *failure);

// The members of each group keep their order.
void form_groups(struct groups *groups, const struct members *failures,
                 const struct evidence *evidence);

#endif  // HIPTEST_RUNNER_CAUSES_GROUPS_H_
