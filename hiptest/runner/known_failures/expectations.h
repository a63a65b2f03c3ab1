// Known failures. docs/expectations.md gives the format.
#ifndef HIPTEST_RUNNER_KNOWN_FAILURES_EXPECTATIONS_H_
#define HIPTEST_RUNNER_KNOWN_FAILURES_EXPECTATIONS_H_

#include "hiptest/runner/known_failures/scope.h"
#include "hiptest/runner/suite/pattern.h"
#include "hiptest/runner/suite/status.h"

#define SCOPED_EXPECTATIONS SCOPED(expectations_free) struct expectations

struct expectation {
  char *pattern;  // Canonical.
  enum status status;
  char *reason;
  const char *path;
  size_t line;
};

struct expectation_file {
  char *path;
  struct scope scope;
  struct expectation *entries;
  size_t count;
  struct index by_pattern;
};

struct expectations {
  struct expectation_file *files;
  size_t count;
  struct words notes;  // On files that are well formed, and yet cannot be what was meant.
};

// These add files. Free the expectations after a failure too.
bool expectations_parse(struct expectations *expectations, const char *path, const char *bytes,
                        size_t length, struct text *error);
bool expectations_load(struct expectations *expectations, const struct words *paths,
                       struct text *error);

// Whether `expectations_find` has to know the host for this target, which costs a probe.
bool expectations_need_host(const struct expectations *expectations, const struct setup *setup,
                            const struct target *target);
// The most specific entry in scope, or null. Between equals, the later file wins. A compile-only
// target meets no device, so the build's platform stands in for the host's.
const struct expectation *expectations_find(const struct expectations *expectations,
                                            const struct setup *setup, const struct platform *host,
                                            const struct target *target);
// Whether the entry, which may be null, foretells that a check fails.
bool expectation_allows_fail(const struct expectation *expectation);
// Adds a sentence for each entry that names no target and no premise, whatever its file's scope.
void expectations_find_stale(const struct expectations *expectations,
                             const struct manifest *manifest, struct words *notes);
void expectations_free(struct expectations *expectations);

#endif  // HIPTEST_RUNNER_KNOWN_FAILURES_EXPECTATIONS_H_
