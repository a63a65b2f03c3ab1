// Known failures. docs/expectations.md gives the format.
#ifndef HIPTEST_RUNNER_KNOWN_FAILURES_EXPECTATIONS_H_
#define HIPTEST_RUNNER_KNOWN_FAILURES_EXPECTATIONS_H_

#include "hiptest/runner/known_failures/excuse.h"
#include "hiptest/runner/known_failures/scope.h"
#include "hiptest/runner/suite/pattern.h"
#include "hiptest/runner/suite/status.h"

#define SCOPED_EXPECTATIONS SCOPED(expectations_free) struct expectations

enum { MAX_EXPECTATIONS_MEBIBYTES = 16, MAX_LINE_LENGTH = 4096 };

struct expectation {
  char *pattern;  // Canonical.
  enum status status;
  struct excuse excuse;
  char *reason;
  const char *path;
  size_t line;  // A line with braces has an entry for each of its patterns.
  const struct expectation *first, *end;  // All the entries of its file.
};

struct expectation_file {
  char *path;
  struct scope scope;
  struct expectation *entries;
  size_t count;
  struct index by_pattern;  // The first entry that has each.
  size_t *wildcards;        // The positions of those among them that have one.
  size_t wildcard_count;
};

struct expectations {
  struct expectation_file *files;
  size_t count;
  struct words notes;  // On files that are well formed, and yet cannot be what was meant.
};

// How a target went wrong. The last two may be null.
struct failure {
  const char *label, *family;
  enum status status;
  const char *suspects, *symptom;
};

// The pattern is canonical. A wildcard may match the target's label or its family's.
bool pattern_matches(const char *pattern, const char *label, const char *family);
// For a pattern that matches a target of the family: whether it is no wider than that.
bool pattern_is_within_family(const char *pattern, const char *family);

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
// The entry itself if it excuses the failure. If it names other calls or symptoms, one of the same
// file that names these. Else null.
const struct expectation *expectation_excusing(const struct expectation *expectation,
                                               const struct failure *failure);
// Adds the status as the file has it, such as "fail(hipMemset)".
void text_add_listed_status(struct text *text, const struct expectation *expectation);
// Whether the entry, which may be null, foretells that a check fails.
bool expectation_allows_fail(const struct expectation *expectation);
// Adds a sentence for each entry that names no target and no premise, whatever its file's scope.
void expectations_find_stale(const struct expectations *expectations,
                             const struct manifest *manifest, struct words *notes);
void expectations_free(struct expectations *expectations);

#endif  // HIPTEST_RUNNER_KNOWN_FAILURES_EXPECTATIONS_H_
