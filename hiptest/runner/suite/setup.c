#include "hiptest/runner/suite/setup.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "hiptest/runner/base/files.h"
#include "hiptest/runner/base/nearest.h"

enum { EMULATOR_TIME_SCALE = 5 };

char *resolve_library(const char *root, const char *entry) {
  return entry && strchr(entry, '/') ? path_under(root, entry) : copy_string(entry);
}

static void resolve(char **entry, const char *root, char *(*how)(const char *, const char *)) {
  char *resolved = how(root, *entry);
  free(*entry);
  *entry = resolved;
}

static void resolve_paths(struct setup *setup, const char *root) {
  resolve(&setup->worker, root, path_under);
  resolve(&setup->harness, root, resolve_library);
  resolve(&setup->runtime, root, resolve_library);
  resolve(&setup->device_harness, root, resolve_library);
  resolve(&setup->faults_library, root, resolve_library);
  resolve(&setup->header_functions, root, resolve_library);
  resolve(&setup->sources, root, resolve_library);
  for (size_t i = 0; i < setup->rtc.count; i++) {
    resolve(&setup->rtc.items[i], root, resolve_library);
  }
  for (size_t i = 0; i < setup->library_dirs.count; i++) {
    resolve(&setup->library_dirs.items[i], root, path_under);
  }
  for (size_t i = 0; i < setup->expectations.count; i++) {
    resolve(&setup->expectations.items[i], root, path_under);
  }
}

bool setup_from_json(struct setup *setup, const json_t *document, const char *root,
                     struct text *error) {
  setup->time_scale = 1;
  const bool complete =
      read_string_member(document, "version", false, &setup->version, error) &&
      read_string_member(document, "backend", true, &setup->backend, error) &&
      read_string_member(document, "hip_version", false, &setup->hip_version, error) &&
      read_string_member(document, "worker", true, &setup->worker, error) &&
      read_string_member(document, "harness", true, &setup->harness, error) &&
      read_string_member(document, "runtime", false, &setup->runtime, error) &&
      read_string_member(document, "device_harness", false, &setup->device_harness, error) &&
      read_string_member(document, "header_functions", false, &setup->header_functions, error) &&
      read_string_member(document, "sources", false, &setup->sources, error) &&
      read_string_member(document, "faults_library", false, &setup->faults_library, error) &&
      read_words_member(document, "gpu_archs", &setup->gpu_archs, error) &&
      read_words_member(document, "rtc", &setup->rtc, error) &&
      read_words_member(document, "library_dirs", &setup->library_dirs, error) &&
      read_words_member(document, "expectations", &setup->expectations, error) &&
      read_words_member(document, "known_tags", &setup->known_tags, error);
  if (complete) resolve_paths(setup, root);
  return complete;
}

bool setup_replace_runtime(struct setup *setup, const char *path, struct text *error) {
  if (access(path, R_OK) != 0) return FAIL(error, "--runtime %s: %s", path, strerror(errno));
  free(setup->runtime);
  setup->runtime = absolute_path(path);
  return true;
}

bool setup_use_emulator(struct setup *setup, const char *setting, struct text *error) {
  if (strcmp(setup->backend, "amd") != 0) {
    return FAIL(error,
                "the emulator runs AMD's runtime, and this build is for backend %s; build with "
                "--config=amd, or drop HIPTEST_EMULATOR and --emulator",
                setup->backend);
  }
  setup->time_scale = EMULATOR_TIME_SCALE;
  return emulator_parse(&setup->emulator, setting, error);
}

bool setup_check_tag(const struct setup *setup, const char *tag, struct text *error) {
  if (words_contain(&setup->known_tags, tag)) return true;
  text_add(error, "unknown tag '%s'", tag);
  text_add_nearest(error, tag, &setup->known_tags);
  return false;
}

bool setup_is_reference(const struct setup *setup) {
  return strcmp(setup->backend, "cpu") == 0;
}

void setup_copy(struct setup *copy, const struct setup *setup) {
  *copy = (struct setup){
      .version = copy_string(setup->version),
      .backend = copy_string(setup->backend),
      .hip_version = copy_string(setup->hip_version),
      .rtc_version = copy_string(setup->rtc_version),
      .worker = copy_string(setup->worker),
      .harness = copy_string(setup->harness),
      .runtime = copy_string(setup->runtime),
      .device_harness = copy_string(setup->device_harness),
      .header_functions = copy_string(setup->header_functions),
      .sources = copy_string(setup->sources),
      .faults_library = copy_string(setup->faults_library),
      .emulator = {copy_string(setup->emulator.library), copy_string(setup->emulator.config)},
      .time_scale = setup->time_scale,
      .traces = setup->traces,
  };
  words_add_all(&copy->gpu_archs, &setup->gpu_archs);
  words_add_all(&copy->rtc, &setup->rtc);
  words_add_all(&copy->library_dirs, &setup->library_dirs);
  words_add_all(&copy->expectations, &setup->expectations);
  words_add_all(&copy->known_tags, &setup->known_tags);
}

void setup_free(struct setup *setup) {
  free(setup->version);
  free(setup->backend);
  free(setup->hip_version);
  free(setup->rtc_version);
  free(setup->worker);
  free(setup->harness);
  free(setup->runtime);
  free(setup->device_harness);
  free(setup->faults_library);
  free(setup->header_functions);
  free(setup->sources);
  words_free(&setup->gpu_archs);
  words_free(&setup->rtc);
  words_free(&setup->library_dirs);
  words_free(&setup->expectations);
  words_free(&setup->known_tags);
  emulator_free(&setup->emulator);
  *setup = (struct setup){0};
}
