// What a backend's scenarios run on: the part of a manifest that a cc_test gets too.
#ifndef HIPTEST_RUNNER_SUITE_SETUP_H_
#define HIPTEST_RUNNER_SUITE_SETUP_H_

#include "hiptest/runner/base/json.h"
#include "hiptest/runner/suite/emulator.h"

// Files are absolute paths, or sonames for the system's loader.
struct setup {
  char *version;
  char *backend;
  char *hip_version;
  char *worker;
  char *harness;
  char *runtime;           // Null where every scenario is compile-only.
  char *device_harness;    // Likewise.
  char *faults_library;    // May be null.
  char *header_functions;  // A file with a function on each line. May be null.
  char *sources;           // The folder of the kernels' sources. May be null.
  char *rtc_version;       // Of the first of `rtc` that loads. Null until a worker has told.
  struct words gpu_archs;
  struct words rtc;
  struct words library_dirs;
  struct words expectations;
  struct words known_tags;
  struct emulator emulator;
  double time_scale;  // Multiplies every deadline and wait.
  bool traces;        // Workers print each call to this process's standard output.
};

// Relative paths start at `root`. Free the setup after a failure too.
bool setup_from_json(struct setup *setup, const json_t *document, const char *root,
                     struct text *error);
// Puts another build of the runtime under test.
bool setup_replace_runtime(struct setup *setup, const char *path, struct text *error);
// Takes "LIBRARY:CONFIG", and sets a time scale that suits an emulator.
bool setup_use_emulator(struct setup *setup, const char *setting, struct text *error);
bool setup_check_tag(const struct setup *setup, const char *tag, struct text *error);
bool setup_is_reference(const struct setup *setup);
void setup_copy(struct setup *copy, const struct setup *setup);
void setup_free(struct setup *setup);

// An entry without '/' is a soname, and stays as it is. So does null.
char *resolve_library(const char *root, const char *entry);

#endif  // HIPTEST_RUNNER_SUITE_SETUP_H_
