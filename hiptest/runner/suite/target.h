// A family is one library of one scenario. A target is one point of its matrix.
#ifndef HIPTEST_RUNNER_SUITE_TARGET_H_
#define HIPTEST_RUNNER_SUITE_TARGET_H_

#include "hiptest/runner/base/words.h"

enum { MAX_LABEL_LENGTH = 1000 };

struct family {
  char *label;
  char *library;         // Null when every target is incompatible.
  char *mutant_library;  // May be null.
  char *attributes;      // For ht_find_attribute. May be null.
  struct words catches;
  bool is_strict;  // It is held to the rules of hiptest's own families.
};

struct target {
  const struct family *family;
  char *label;
  char *axes;  // May be null.
  char *needs;
  char *tags;            // May be null.
  char *incompatible;    // Why this backend cannot build it, or null.
  char *passes_without;  // The dead runtimes on which it may pass, as "launches,work". May be null.
};

// In seconds: its own, or the default.
double family_timeout(const struct family *family);
bool target_has_tag(const struct target *target, const char *tag);
bool target_is_premise(const struct target *target);
bool target_uses_rtc(const struct target *target);
bool target_wants_device_alone(const struct target *target);
// The N of its tag device-count-N, or -1 without one.
int target_device_count(const struct target *target);
// Checks what the rest of the runner relies on: the labels' form, the device count and the timeout.
bool target_validate(const struct target *target, struct text *error);
void family_free(struct family *family);
void target_free(struct target *target);

// What follows the colon.
const char *label_name(const char *label);

#endif  // HIPTEST_RUNNER_SUITE_TARGET_H_
