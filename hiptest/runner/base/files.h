#ifndef HIPTEST_RUNNER_BASE_FILES_H_
#define HIPTEST_RUNNER_BASE_FILES_H_

#include "hiptest/runner/base/words.h"

#define MEBIBYTE ((size_t)1 << 20)

bool read_file(const char *path, size_t max_mebibytes, struct text *content, struct text *error);
// Creates the folder and its parents.
bool make_folders(const char *path, struct text *error);
// An absolute `path` stays as it is.
char *path_under(const char *folder, const char *path);
char *absolute_path(const char *path);
char *parent_folder(const char *path);
const char *base_name(const char *path);
bool is_folder(const char *path);
// The same text for every path to one file, for the caller to free. Null if there is no such file.
char *file_identity(const char *path);
// A file that is not there is no error.
bool remove_file(const char *folder, const char *name, struct text *error);
// Removes as much as it can. It follows no link, and stays on one file system.
void remove_tree(const char *path);
// Adds, sorted, the paths under the folder that match a pattern such as "lib/*.so".
void list_matches(const char *folder, const char *pattern, struct words *paths);

// Replaces a file in one step, so that a failed write leaves the old one as it was. Add to
// `pending`, and call `output_spill` now and then to bound its size.
struct output {
  struct text pending;
  char *path;
  char *partial_path;
  int descriptor;
  int first_errno;
};

void output_open(struct output *output, const char *folder, const char *name);
void output_spill(struct output *output);
// Reports the first error since `output_open`, and frees the output.
bool output_commit(struct output *output, struct text *error);

#endif  // HIPTEST_RUNNER_BASE_FILES_H_
