#ifndef HIPTEST_RUNNER_CAUSES_DRAFT_H_
#define HIPTEST_RUNNER_CAUSES_DRAFT_H_

#include "hiptest/runner/results/report.h"
#include "hiptest/runner/suite/manifest.h"

// Fails for a file that cannot be written, or that has content: people write reasons by hand.
bool check_draft_path(const char *path, struct text *error);
// Writes a file of known failures that excuses each failure of the report, cause by cause, and
// matches no target of the suite that passed or did not run. It leaves the report without causes.
bool write_draft(struct report *report, const struct suite *suite, const char *path,
                 struct text *error);

#endif  // HIPTEST_RUNNER_CAUSES_DRAFT_H_
