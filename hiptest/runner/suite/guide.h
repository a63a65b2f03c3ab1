// What the build found out about each family. The guide's lines have tabs between their fields:
//   promise LABEL FILE:LINE PROMISE SOURCE
//   links   LABEL FUNCTIONS             all that the family's library can call
//   calls   LABEL CONDITION FUNCTIONS   what the targets that meet the condition were seen to call
// Commas separate functions, and the function "*" stands for all that the family links. A condition
// is "-" for every target, or is written like "fill=memset|memset2d,stream=null".
#ifndef HIPTEST_RUNNER_SUITE_GUIDE_H_
#define HIPTEST_RUNNER_SUITE_GUIDE_H_

#include "hiptest/runner/base/index.h"
#include "hiptest/runner/suite/manifest.h"

#define SCOPED_GUIDE SCOPED(guide_free) struct guide

// What the guide lacks is null or empty.
struct guide_entry {
  const char *defined_at, *promise, *source;
  const char *links;
  struct call_rule {
    const char *condition, *functions;
  } *rules;
  size_t rule_count;
};

// Zeroed, it knows no family.
struct guide {
  struct words lines;  // Holds the entries' strings.
  struct guide_entry *entries;
  size_t count;
  struct index by_label;
};

// Does nothing the second time. Free the guide after a failure too.
bool guide_load(struct guide *guide, const struct manifest *manifest, struct text *error);
// Never null.
const struct guide_entry *guide_find(const struct guide *guide, const char *family);
// Adds the functions that the target calls, unless the list has them. Returns false if it has no
// record, and these are all that its family links.
bool guide_list_calls(const struct guide *guide, const struct target *target,
                      struct words *functions);
void guide_free(struct guide *guide);

#endif  // HIPTEST_RUNNER_SUITE_GUIDE_H_
