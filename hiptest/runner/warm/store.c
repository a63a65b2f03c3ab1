#include "hiptest/runner/warm/store.h"

#include <errno.h>
#include <fcntl.h>
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/file.h>
#include <sys/sendfile.h>
#include <sys/stat.h>
#include <time.h>
#include <unistd.h>

#include "hiptest/runner/base/files.h"
#include "hiptest/runner/warm/identity.h"

enum { KEEP_SECONDS = 2 * 3600, MAX_SETUP_FILES = 32 };

// The members of a setup that name one of the action's files.
struct members {
  char **items[MAX_SETUP_FILES];
  size_t count;
};

static char *store_folder(const struct endpoint *endpoint) {
  char *parent = parent_folder(endpoint->path);
  char *folder = path_under(parent, "hiptest-copies");
  free(parent);
  return folder;
}

// Any other file belongs to the machine, and stays where it is.
static void add_member(struct members *members, char **path, const char *root) {
  if (*path && starts_with(*path, root) && members->count < MAX_SETUP_FILES) {
    members->items[members->count++] = path;
  }
}

static void find_members(struct members *members, struct setup *setup, const char *root) {
  add_member(members, &setup->worker, root);
  add_member(members, &setup->runtime, root);
  add_member(members, &setup->harness, root);
  add_member(members, &setup->device_harness, root);
  add_member(members, &setup->emulator.library, "/");  // These two are real paths already.
  add_member(members, &setup->emulator.config, "/");
  for (size_t i = 0; i < setup->rtc.count; i++) add_member(members, &setup->rtc.items[i], root);
}

// What the named files find by themselves. In one folder they still do, as in the bundle.
static void list_companions(const struct setup *setup, const char *root, struct words *paths) {
  list_matches(root, "_solib_*/*", paths);
  list_matches(root, "_solib_*/*/*", paths);
  if (setup->device_harness) {
    char *folder = parent_folder(setup->device_harness);
    list_matches(folder, "hiptest-partner", paths);
    free(folder);
  }
  for (size_t i = 0; i < setup->library_dirs.count; i++) {
    const char *folder = setup->library_dirs.items[i];
    if (starts_with(folder, root)) list_matches(folder, "*", paths);
  }
}

// The caller has locked the folder.
static bool copy_unless_there(const char *path, int folder, const char *name, struct text *error) {
  static const char partial[] = ".partial";
  if (faccessat(folder, name, F_OK, 0) == 0) return true;
  const int from = open(path, O_RDONLY | O_CLOEXEC);
  const int to =
      from < 0 ? -1 : openat(folder, partial, O_WRONLY | O_CREAT | O_TRUNC | O_CLOEXEC, 0700);
  ssize_t sent = to < 0 ? -1 : 1;
  while (sent > 0) sent = sendfile(to, from, NULL, 64 * MEBIBYTE);
  const bool is_whole = (to >= 0 && close(to) == 0) && sent == 0;
  const bool copied = (is_whole && renameat(folder, partial, folder, name) == 0) ||
                      FAIL(error, "cannot keep a copy of %s: %s", path, strerror(errno));
  if (from >= 0) close(from);
  return copied;
}

static bool fill_folder(const char *path, const struct words *shared, const char *library,
                        const char *library_name, struct text *error) {
  if (!make_folders(path, error)) return false;
  const int folder = open(path, O_RDONLY | O_DIRECTORY | O_CLOEXEC);
  if (folder < 0) return FAIL(error, "cannot open the folder %s: %s", path, strerror(errno));
  bool filled = (flock(folder, LOCK_EX) == 0 && futimens(folder, NULL) == 0) ||
                FAIL(error, "cannot claim the folder %s: %s", path, strerror(errno));
  for (size_t i = 0; filled && i < shared->count; i++) {
    filled = copy_unless_there(shared->items[i], folder, base_name(shared->items[i]), error);
  }
  filled = filled && copy_unless_there(library, folder, library_name, error);
  close(folder);
  return filled;
}

static void replace(char **path, char *replacement) {
  free(*path);
  *path = replacement;
}

// Of several files with one name, a worker loads only the first. The family has a place of its own.
static uint64_t keep_first_of_each_name(const struct words *paths, const char *library,
                                        struct words *kept) {
  SCOPED_INDEX names = {0};
  index_set(&names, base_name(library), 0);
  uint64_t hash = 0;
  for (size_t i = 0; i < paths->count; i++) {
    const char *name = base_name(paths->items[i]);
    if (index_find(&names, name, NULL) || is_folder(paths->items[i])) continue;
    index_set(&names, name, 0);
    words_add(kept, paths->items[i]);
    const uint64_t content = hash_content(paths->items[i]);
    hash = hash_bytes(&content, sizeof content, hash_string(name, hash));
  }
  return hash;
}

bool store_files(const struct endpoint *endpoint, struct setup *setup, struct family *family,
                 char **server, struct text *error) {
  char *root = absolute_path("");
  struct members members = {0};
  add_member(&members, server, root);
  find_members(&members, setup, root);
  SCOPED_WORDS paths = {0};
  for (size_t i = 0; i < members.count; i++) words_add(&paths, *members.items[i]);
  list_companions(setup, root, &paths);

  // Families that agree on all the rest share a folder, and so a worker.
  SCOPED_WORDS shared = {0};
  char *store = store_folder(endpoint);
  char *folder = format_string("%s/%016" PRIx64, store,
                               keep_first_of_each_name(&paths, family->library, &shared));
  char *library =
      format_string("%016" PRIx64 "-%s", hash_content(family->library), base_name(family->library));
  const bool stored = fill_folder(folder, &shared, family->library, library, error);
  if (stored) replace(&family->library, path_under(folder, library));
  for (size_t i = 0; stored && i < members.count; i++) {
    replace(members.items[i], path_under(folder, base_name(*members.items[i])));
  }
  for (size_t i = 0; stored && i < setup->library_dirs.count; i++) {
    char **searched = &setup->library_dirs.items[i];
    if (starts_with(*searched, root)) replace(searched, copy_string(folder));
  }
  free(library);
  free(folder);
  free(store);
  free(root);
  return stored;
}

void store_sweep(const struct endpoint *endpoint) {
  char *store = store_folder(endpoint);
  SCOPED_WORDS folders = {0};
  list_matches(store, "????????????????", &folders);
  for (size_t i = 0; i < folders.count; i++) {
    struct stat status;
    if (lstat(folders.items[i], &status) == 0 && time(NULL) - status.st_mtime > KEEP_SECONDS) {
      remove_tree(folders.items[i]);
    }
  }
  free(store);
}
