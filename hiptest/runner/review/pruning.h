// Takes out of files of known failures what a run shows to pass.
#ifndef HIPTEST_RUNNER_REVIEW_PRUNING_H_
#define HIPTEST_RUNNER_REVIEW_PRUNING_H_

#include "hiptest/runner/results/report.h"
#include "hiptest/runner/suite/manifest.h"

// Removes an entry whose targets all pass, and narrows one that has only some that do. Prints each
// change.
bool prune_files(const struct words *paths, const struct report *report,
                 const struct manifest *manifest, struct text *error);

#endif  // HIPTEST_RUNNER_REVIEW_PRUNING_H_
