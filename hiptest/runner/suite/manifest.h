// The bundle's list of targets.
#ifndef HIPTEST_RUNNER_SUITE_MANIFEST_H_
#define HIPTEST_RUNNER_SUITE_MANIFEST_H_

#include "hiptest/runner/suite/setup.h"
#include "hiptest/runner/suite/target.h"

#define SCOPED_MANIFEST SCOPED(manifest_free) struct manifest

// A family's targets are neighbours.
struct suite {
  struct family *families;
  size_t family_count;
  struct target *targets;
  size_t target_count;
};

struct manifest {
  struct setup setup;
  struct suite scenarios;
  struct suite self_tests;
  char *guide;  // The file that guide.h describes. May be null.
};

// Reads the file that HIPTEST_MANIFEST names, or else ../share/manifest.json as seen from this
// executable. Free the manifest after a failure too.
bool manifest_load(struct manifest *manifest, struct text *error);
bool manifest_from_json(struct manifest *manifest, const json_t *document, const char *root,
                        struct text *error);
void manifest_free(struct manifest *manifest);

#endif  // HIPTEST_RUNNER_SUITE_MANIFEST_H_
