// What makes two runs the same: their files and their environment.
#ifndef HIPTEST_RUNNER_WARM_IDENTITY_H_
#define HIPTEST_RUNNER_WARM_IDENTITY_H_

#include "hiptest/runner/base/index.h"
#include "hiptest/runner/suite/setup.h"
#include "hiptest/runner/supervisor/job.h"

// Adds, sorted, this process's "NAME=value" entries that can change what a runtime, the loader or a
// sanitizer does.
void list_scenario_variables(struct words *variables);
// Lists the files that every worker of the setup runs, as far as paths name them.
void list_setup_files(const struct setup *setup, const struct words *variables,
                      struct words *paths);

// A stamp is cheap, and changes whenever a file is written or replaced. `previous` chains them.
uint64_t stamp_file(const char *path, uint64_t previous);
// Of the setup's files and the job's library.
uint64_t stamp_job(const struct setup *setup, const struct words *variables, const struct job *job);
uint64_t hash_bytes(const void *bytes, size_t length, uint64_t previous);
uint64_t hash_string(const char *string, uint64_t previous);
// Never 0. Files that cannot be read all have the same.
uint64_t hash_content(const char *path);

// Remembers each file's hash for as long as its stamp stays. A zeroed one is empty.
struct content_cache {
  struct index by_path;
  struct known_content *files;
  size_t count;
};

// Like `hash_content`.
uint64_t content_id(struct content_cache *cache, const char *path);
void content_cache_free(struct content_cache *cache);

#endif  // HIPTEST_RUNNER_WARM_IDENTITY_H_
