#include "hiptest/runner/warm/loaded.h"

#include <dirent.h>
#include <errno.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <sys/statvfs.h>
#include <unistd.h>

#include "hiptest/runner/base/files.h"
#include "hiptest/runner/supervisor/variables.h"
#include "hiptest/runner/warm/identity.h"

#define RECORD_NAME "process"

static double seconds_of(struct timespec time) {
  return (double)time.tv_sec + (double)time.tv_nsec / 1e9;
}

// The loader came to the file at some time since the last reading. A time that lies ahead is that
// of another machine's clock.
static bool is_recent(const struct loaded_files *files, const struct stat *status) {
  return seconds_of(status->st_ctim) >= seconds_of(files->last_read) &&
         status->st_ctim.tv_sec <= time(NULL) + 1;
}

// The file counts, and so does each link on the way to it.
static bool changed_recently(const struct loaded_files *files, const char *path) {
  struct stat status;
  if (stat(path, &status) == 0 && is_recent(files, &status)) return true;
  SCOPED_TEXT part = {0};
  text_add(&part, "%s", path);
  for (; part.length; text_truncate(&part, (size_t)(strrchr(part.bytes, '/') - part.bytes))) {
    if (lstat(part.bytes, &status) == 0 && S_ISLNK(status.st_mode) && is_recent(files, &status)) {
      return true;
    }
  }
  return false;
}

// The loader tries a missing folder only once, so the folder stands for all that it may come to
// hold.
static void watch(struct loaded_files *files, const char *wanted) {
  if (index_find(&files->known, wanted, NULL)) return;
  SCOPED_TEXT path = {0};
  text_add(&path, "%s", wanted);
  for (char *slash; (slash = strrchr(path.bytes, '/')) != path.bytes;) {
    *slash = '\0';
    if (access(path.bytes, F_OK) != 0) continue;
    *slash = '/';
    break;
  }
  if (index_find(&files->known, path.bytes, NULL)) return;
  index_set(&files->known, path.bytes, 0);
  words_add(&files->paths, path.bytes);
  files->stamp = stamp_file(path.bytes, files->stamp);
  files->in_doubt |= changed_recently(files, path.bytes);
}

// Such as "trying file=PATH", "file=PATH [0];  needed by ..." and "calling init: PATH".
static void read_line(struct loaded_files *files, char *line) {
  files->has_records = true;
  const bool is_loaded = strstr(line, "calling init: /");
  char *path = strchr(line, '/');
  if (!path || (!is_loaded && !strstr(line, "file=/"))) return;
  char *namespace = strstr(path, " [0]");
  if (namespace) *namespace = '\0';
  files->in_doubt |= is_loaded && access(path, F_OK) != 0;
  watch(files, path);
}

static void read_record(struct loaded_files *files, const char *name) {
  SCOPED_TEXT path = {0};
  text_add(&path, "%s/%s", files->folder, name);
  const pid_t process = (pid_t)strtol(name + strlen(RECORD_NAME "."), NULL, 10);
  const bool is_complete = kill(process, 0) != 0;
  size_t offset = 0;
  index_find(&files->read_up_to, name, &offset);
  struct stat status;
  const bool has_more = stat(path.bytes, &status) == 0 && (size_t)status.st_size > offset;
  FILE *record = has_more ? fopen(path.bytes, "re") : NULL;
  files->in_doubt |= has_more && !record;
  if (record) {
    fseek(record, (long)offset, SEEK_SET);
    char *line = NULL;
    size_t capacity = 0;
    for (ssize_t length;
         (length = getline(&line, &capacity, record)) > 0 && line[length - 1] == '\n';) {
      offset += (size_t)length;
      line[length - 1] = '\0';
      read_line(files, line);
    }
    free(line);
    fclose(record);
  }
  if (is_complete) unlink(path.bytes);
  index_set(&files->read_up_to, name, is_complete ? 0 : offset);
}

void loaded_files_update(struct loaded_files *files) {
  struct timespec now;
  clock_gettime(CLOCK_REALTIME_COARSE, &now);  // The clock of files' times.
  DIR *folder = opendir(files->folder);
  files->in_doubt |= !folder;
  if (!folder) return;
  struct statvfs space;  // The loader says nothing when it cannot write.
  files->in_doubt |= statvfs(files->folder, &space) == 0 && space.f_blocks && !space.f_bfree;
  for (const struct dirent *entry; (entry = readdir(folder));) {
    if (starts_with(entry->d_name, RECORD_NAME ".")) read_record(files, entry->d_name);
  }
  closedir(folder);
  files->last_read = now;
}

bool loaded_files_open(struct loaded_files *files, const char *prefix, struct words *variables,
                       struct text *error) {
  *files = (struct loaded_files){0};
  SCOPED_TEXT path = {0};
  text_add(&path, "%s.loaded-XXXXXX", prefix);
  if (!mkdtemp(path.bytes)) {
    return FAIL(error, "cannot create a folder beside %s: %s", prefix, strerror(errno));
  }
  files->folder = copy_string(path.bytes);
  text_add(&path, "/" RECORD_NAME);
  variable_set(variables, "LD_DEBUG", "libs,files");
  variable_set(variables, "LD_DEBUG_OUTPUT", path.bytes);
  clock_gettime(CLOCK_REALTIME_COARSE, &files->last_read);
  watch(files, "/etc/ld.so.cache");
  watch(files, "/etc/ld.so.preload");
  return true;
}

void loaded_files_ignore(struct loaded_files *files, const char *path) {
  index_set(&files->known, path, 0);
}

bool loaded_files_changed(struct loaded_files *files) {
  loaded_files_update(files);
  uint64_t stamp = 0;
  for (size_t i = 0; i < files->paths.count; i++) stamp = stamp_file(files->paths.items[i], stamp);
  return files->in_doubt || stamp != files->stamp;
}

bool loaded_files_are_unwatched(const struct loaded_files *files) {
  return !files->has_records && !files->in_doubt;
}

void loaded_files_close(struct loaded_files *files) {
  if (files->folder) remove_tree(files->folder);
  free(files->folder);
  index_free(&files->read_up_to);
  index_free(&files->known);
  words_free(&files->paths);
}
