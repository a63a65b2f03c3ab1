#include "hiptest/runner/base/files.h"

#include <errno.h>
#include <fcntl.h>
#include <ftw.h>
#include <glob.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

enum { CHUNK_SIZE = 1 << 16, OPEN_FOLDERS = 8 };

// Returns 0, an errno, or EFBIG past the limit.
static int read_all(int descriptor, size_t limit, struct text *content) {
  struct stat status;
  if (fstat(descriptor, &status) == 0 && (size_t)status.st_size > limit) return EFBIG;
  char chunk[CHUNK_SIZE];
  for (;;) {
    const ssize_t length = read(descriptor, chunk, sizeof chunk);
    if (length <= 0) return length == 0 ? 0 : errno;
    text_add_bytes(content, chunk, (size_t)length);
    if (content->length > limit) return EFBIG;
  }
}

bool read_file(const char *path, size_t max_mebibytes, struct text *content, struct text *error) {
  const int descriptor = open(path, O_RDONLY | O_CLOEXEC);
  if (descriptor < 0) return FAIL(error, "cannot read %s: %s", path, strerror(errno));
  const int cause = read_all(descriptor, max_mebibytes * MEBIBYTE, content);
  close(descriptor);
  if (cause == EFBIG) return FAIL(error, "%s is over the limit of %zu MiB", path, max_mebibytes);
  return cause == 0 || FAIL(error, "cannot read %s: %s", path, strerror(cause));
}

bool make_folders(const char *path, struct text *error) {
  SCOPED_TEXT prefix = {0};
  for (const char *at = path; *at;) {
    const size_t length = 1 + strcspn(at + 1, "/");
    text_add_bytes(&prefix, at, length);
    at += length;
    if (mkdir(prefix.bytes, 0777) != 0 && errno != EEXIST) {
      return FAIL(error, "cannot create the folder %s: %s", path, strerror(errno));
    }
  }
  return true;
}

char *path_under(const char *folder, const char *path) {
  if (path[0] == '/') return copy_string(path);
  return format_string("%s%s%s", folder, ends_with(folder, "/") ? "" : "/", path);
}

char *absolute_path(const char *path) {
  char *here = realpath(".", NULL);
  char *absolute = path_under(here ? here : ".", path);
  free(here);
  return absolute;
}

char *parent_folder(const char *path) {
  const char *slash = strrchr(path, '/');
  if (!slash) return copy_string(".");
  return must_have(strndup(path, slash == path ? 1 : (size_t)(slash - path)));
}

const char *base_name(const char *path) {
  const char *slash = strrchr(path, '/');
  return slash ? slash + 1 : path;
}

bool is_folder(const char *path) {
  struct stat status;
  return stat(path, &status) == 0 && S_ISDIR(status.st_mode);
}

char *file_identity(const char *path) {
  struct stat status;
  if (stat(path, &status) != 0) return NULL;
  return format_string("%ju:%ju", (uintmax_t)status.st_dev, (uintmax_t)status.st_ino);
}

bool remove_file(const char *folder, const char *name, struct text *error) {
  char *path = path_under(folder, name);
  const bool gone = unlink(path) == 0 || errno == ENOENT ||
                    FAIL(error, "cannot remove %s: %s", path, strerror(errno));
  free(path);
  return gone;
}

static int remove_entry(const char *path, const struct stat *status, int kind, struct FTW *place) {
  (void)status, (void)kind, (void)place;
  remove(path);
  return 0;
}

void remove_tree(const char *path) {
  nftw(path, remove_entry, OPEN_FOLDERS, FTW_DEPTH | FTW_PHYS | FTW_MOUNT);
}

void list_matches(const char *folder, const char *pattern, struct words *paths) {
  SCOPED_TEXT whole = {0};
  for (const char *at = folder; *at; at++) {
    if (strchr("*?[\\", *at)) text_add(&whole, "\\");
    text_add_bytes(&whole, at, 1);
  }
  text_add(&whole, "%s%s", ends_with(folder, "/") ? "" : "/", pattern);
  glob_t matches = {0};
  glob(whole.bytes, 0, NULL, &matches);
  for (size_t i = 0; i < matches.gl_pathc; i++) words_add(paths, matches.gl_pathv[i]);
  globfree(&matches);
}

void output_open(struct output *output, const char *folder, const char *name) {
  *output = (struct output){.path = folder ? path_under(folder, name) : copy_string(name)};
  output->partial_path = format_string("%s.%d.partial", output->path, (int)getpid());
  const int flags = O_WRONLY | O_CREAT | O_TRUNC | O_NOFOLLOW | O_CLOEXEC;
  output->descriptor = open(output->partial_path, flags, 0666);
  if (output->descriptor < 0) output->first_errno = errno;
}

static void write_pending(struct output *output) {
  const struct text *pending = &output->pending;
  for (size_t done = 0; done < pending->length && !output->first_errno;) {
    const ssize_t length = write(output->descriptor, pending->bytes + done, pending->length - done);
    if (length >= 0) {
      done += (size_t)length;
    } else if (errno != EINTR) {
      output->first_errno = errno;
    }
  }
  text_truncate(&output->pending, 0);
}

void output_spill(struct output *output) {
  if (output->pending.length >= CHUNK_SIZE) write_pending(output);
}

bool output_commit(struct output *output, struct text *error) {
  write_pending(output);
  int cause = output->first_errno;
  if (output->descriptor >= 0 && close(output->descriptor) != 0 && !cause) cause = errno;
  if (!cause && rename(output->partial_path, output->path) != 0) cause = errno;
  if (cause) {
    unlink(output->partial_path);
    text_add(error, "cannot write %s: %s", output->path, strerror(cause));
  }
  text_free(&output->pending);
  free(output->path);
  free(output->partial_path);
  return !cause;
}
