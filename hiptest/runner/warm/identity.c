#include "hiptest/runner/warm/identity.h"

#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <time.h>
#include <unistd.h>
#include <xxhash.h>

enum { UNREADABLE = 1, SETTLED_SECONDS = 2 };

struct known_content {
  uint64_t stamp;
  uint64_t id;
};

static bool variable_affects_scenarios(const char *entry) {
  static const char *const prefixes[] = {
      "HIP",
      "CUDA_",
      "NVIDIA_",
      "NVRTC_",
      "__NV",
      "HSA_",
      "ROC",
      "AMD_",
      "GPU_",
      "DEBUG_",
      "LD_",
      "ASAN_",
      "LSAN_",
      "TSAN_",
      "UBSAN_",
      "RJ_",
      "MALLOC_",
      "GLIBC_TUNABLES=",
      "XDG_RUNTIME_DIR=",
  };
  if (starts_with(entry, "HIPTEST_SOCKET=") || starts_with(entry, "HIPTEST_MANIFEST="))
    return false;
  for (size_t i = 0; i < COUNT_OF(prefixes); i++) {
    if (starts_with(entry, prefixes[i])) return true;
  }
  return false;
}

void list_scenario_variables(struct words *variables) {
  for (char **entry = environ; *entry; entry++) {
    if (variable_affects_scenarios(*entry)) words_add(variables, *entry);
  }
  words_sort(variables);
}

static void add_if_path(struct words *paths, const char *entry) {
  if (entry && entry[0] == '/') words_add(paths, entry);
}

void list_setup_files(const struct setup *setup, const struct words *variables,
                      struct words *paths) {
  static const char preload[] = "LD_PRELOAD=";
  add_if_path(paths, setup->worker);
  add_if_path(paths, setup->runtime);
  add_if_path(paths, setup->harness);
  add_if_path(paths, setup->device_harness);
  add_if_path(paths, setup->emulator.library);
  add_if_path(paths, setup->emulator.config);
  SCOPED_WORDS others = {0};
  words_add_all(&others, &setup->rtc);
  for (size_t i = 0; i < variables->count; i++) {
    const char *entry = variables->items[i];
    if (starts_with(entry, preload)) words_split(&others, entry + strlen(preload), ": ");
  }
  for (size_t i = 0; i < others.count; i++) add_if_path(paths, others.items[i]);
}

uint64_t hash_bytes(const void *bytes, size_t length, uint64_t previous) {
  return XXH3_64bits_withSeed(bytes, length, previous);
}

uint64_t hash_string(const char *string, uint64_t previous) {
  return hash_bytes(string, strlen(string), previous);
}

uint64_t stamp_file(const char *path, uint64_t previous) {
  struct stat status;
  if (stat(path, &status) != 0) return previous + 1;
  const uint64_t facts[] = {status.st_ino,
                            (uint64_t)status.st_size,
                            (uint64_t)status.st_mtim.tv_sec,
                            (uint64_t)status.st_mtim.tv_nsec,
                            (uint64_t)status.st_ctim.tv_sec,
                            (uint64_t)status.st_ctim.tv_nsec};
  return hash_bytes(facts, sizeof facts, previous);
}

uint64_t stamp_job(const struct setup *setup, const struct words *variables,
                   const struct job *job) {
  SCOPED_WORDS paths = {0};
  list_setup_files(setup, variables, &paths);
  if (job->action == ACTION_RUN) add_if_path(&paths, job->target->family->library);
  uint64_t stamp = 0;
  for (size_t i = 0; i < paths.count; i++) stamp = stamp_file(paths.items[i], stamp);
  return stamp;
}

// File times are coarse: a file written a moment ago could be written again under the same stamp.
static uint64_t hash_file(const char *path, bool *settled) {
  const int descriptor = open(path, O_RDONLY | O_NONBLOCK | O_CLOEXEC);
  if (descriptor < 0) return UNREADABLE;
  uint64_t hash = 0;
  struct stat status;
  if (fstat(descriptor, &status) == 0 && S_ISREG(status.st_mode)) {
    *settled = labs(time(NULL) - status.st_ctim.tv_sec) >= SETTLED_SECONDS;
    char chunk[1 << 16];
    for (ssize_t length; (length = read(descriptor, chunk, sizeof chunk)) > 0;) {
      hash = hash_bytes(chunk, (size_t)length, hash);
    }
  }
  close(descriptor);
  return hash ? hash : UNREADABLE;
}

uint64_t hash_content(const char *path) {
  return hash_file(path, &(bool){false});
}

uint64_t content_id(struct content_cache *cache, const char *path) {
  size_t position;
  if (!index_find(&cache->by_path, path, &position)) {
    cache->files = make_room(cache->files, cache->count, sizeof *cache->files);
    position = cache->count++;
    cache->files[position] = (struct known_content){0};
    index_set(&cache->by_path, path, position);
  }
  struct known_content *known = &cache->files[position];
  const uint64_t stamp = stamp_file(path, 0);
  if (known->id && known->stamp == stamp) return known->id;
  bool settled = false;
  const uint64_t id = hash_file(path, &settled);
  *known = (struct known_content){.stamp = stamp, .id = settled ? id : 0};
  return id;
}

void content_cache_free(struct content_cache *cache) {
  index_free(&cache->by_path);
  free(cache->files);
  *cache = (struct content_cache){0};
}
