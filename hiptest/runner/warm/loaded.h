// Watches what some workers have loaded. The system's loader writes down each path that it tries,
// with or without success, so a new worker would load the same as long as none of those changes.
#ifndef HIPTEST_RUNNER_WARM_LOADED_H_
#define HIPTEST_RUNNER_WARM_LOADED_H_

#include <stdint.h>
#include <time.h>

#include "hiptest/runner/base/index.h"
#include "hiptest/runner/base/words.h"

struct loaded_files {
  char *folder;             // Holds the loader's record of each process.
  struct index read_up_to;  // By a record's name.
  struct timespec last_read;
  struct index known;  // Paths that are watched, or that need not be.
  struct words paths;
  uint64_t stamp;  // Of `paths`, each as it was first seen.
  bool has_records;
  bool in_doubt;  // A file changed before it was first seen, or a record may be lost.
};

// Makes a folder whose path starts with `prefix`, and adds to the workers' `variables`.
bool loaded_files_open(struct loaded_files *files, const char *prefix, struct words *variables,
                       struct text *error);
// For a file that the caller keeps track of.
void loaded_files_ignore(struct loaded_files *files, const char *path);
// Takes in what has been loaded since the last call.
void loaded_files_update(struct loaded_files *files);
bool loaded_files_changed(struct loaded_files *files);
// After a worker has run: whether a change would go unnoticed, as with a loader that keeps no
// record.
bool loaded_files_are_unwatched(const struct loaded_files *files);
void loaded_files_close(struct loaded_files *files);

#endif  // HIPTEST_RUNNER_WARM_LOADED_H_
