// Where a file of known failures applies. An empty list allows everything.
#ifndef HIPTEST_RUNNER_KNOWN_FAILURES_SCOPE_H_
#define HIPTEST_RUNNER_KNOWN_FAILURES_SCOPE_H_

#include "hiptest/runner/suite/platform.h"
#include "hiptest/runner/suite/target.h"

struct scope {
  struct words backends;
  struct words architectures;
  struct words versions;      // Any of "6.1", and all of ">=6.0" and "<7".
  struct words sdk_versions;  // The same, of the HIP that compiled the scenarios.
  struct words rtc_versions;  // The same, of the hiprtc that is loaded.
  struct words emulated;      // "yes" or "no".
};

// Takes one line of the form "key: values".
bool scope_add(struct scope *scope, const char *key, const char *values, struct text *error);
// False when no version at all meets one of its lines.
bool scope_can_hold(const struct scope *scope);
bool scope_allows_setup(const struct scope *scope, const struct setup *setup,
                        const struct target *target);
bool scope_depends_on_platform(const struct scope *scope);
bool scope_allows_platform(const struct scope *scope, const struct platform *platform);
void scope_free(struct scope *scope);

#endif  // HIPTEST_RUNNER_KNOWN_FAILURES_SCOPE_H_
