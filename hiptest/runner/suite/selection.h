// The targets that a command works on. Each step narrows them, and fails when none is left.
#ifndef HIPTEST_RUNNER_SUITE_SELECTION_H_
#define HIPTEST_RUNNER_SUITE_SELECTION_H_

#include <stdint.h>

#include "hiptest/runner/suite/guide.h"

#define SCOPED_SELECTION SCOPED(selection_free) struct selection

// In the manifest's order.
struct selection {
  const struct target **targets;
  size_t count;
};

// No pattern selects everything.
bool select_patterns(struct selection *selection, const struct suite *suite,
                     const struct words *patterns, struct text *error);
// Takes what Bazel's --test_tag_filters takes: any of "a,b", all of "+c", none of "-d".
bool select_tags(struct selection *selection, const struct setup *setup,
                 const struct words *filters, struct text *error);
// Takes "NAME=VALUE". A target must have one of the given values of each axis that is named.
bool select_axes(struct selection *selection, const struct words *pairs, struct text *error);
// Keeps the targets that call any of the functions.
bool select_calls(struct selection *selection, const struct guide *guide,
                  const struct words *functions, struct text *error);
// Leaves out each disruptive target that neither its tag, its label nor its family's asks for.
bool select_undisruptive(struct selection *selection, const struct words *patterns,
                         const struct words *filters, struct text *error);
// `shard` counts from 1.
bool select_shard(struct selection *selection, uint64_t shard, uint64_t shards, struct text *error);
void selection_keep(struct selection *selection,
                    bool (*wanted)(const struct target *target, const void *context),
                    const void *context);
// The selected targets of the family that starts at `first`. It borrows their array.
struct selection selection_family_at(const struct selection *selection, size_t first);
void selection_free(struct selection *selection);

#endif  // HIPTEST_RUNNER_SUITE_SELECTION_H_
