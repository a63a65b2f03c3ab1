#include "hiptest/runner/suite/emulator.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

#include "hiptest/runner/base/files.h"
#include "hiptest/runner/base/words.h"

enum { MAX_CONFIG_MEBIBYTES = 16 };

// A real path holds outside Bazel's sandbox too, and lets the library find its neighbours.
static bool find_file(const char *role, const char *path, char **real, struct text *error) {
  struct stat status;
  *real = realpath(path, NULL);
  if (!*real || stat(*real, &status) != 0) {
    return FAIL(error, "the emulator's %s %s: %s", role, path, strerror(errno));
  }
  return S_ISREG(status.st_mode) || FAIL(error, "the emulator's %s %s is not a file", role, path);
}

static bool check_config(const char *path, struct text *error) {
  SCOPED_TEXT content = {0};
  return read_file(path, MAX_CONFIG_MEBIBYTES, &content, error) &&
         (strstr(text_string(&content), "gfx_target_version") ||
          FAIL(error, "the emulator's config %s describes no GPU: it has no gfx_target_version",
               path));
}

bool emulator_parse(struct emulator *emulator, const char *setting, struct text *error) {
  SCOPED_WORDS paths = {0};
  words_split(&paths, setting, ":");
  if (paths.count != 2) {
    return FAIL(error,
                "HIPTEST_EMULATOR and --emulator take LIBRARY:CONFIG, the paths of librocjitsu.so "
                "and of a GPU's JSON file, not '%s'",
                setting);
  }
  if (!find_file("library", paths.items[0], &emulator->library, error) ||
      !find_file("config", paths.items[1], &emulator->config, error)) {
    return false;
  }
  if (strpbrk(emulator->library, " :")) {
    return FAIL(error, "the loader cannot preload %s, whose path has a space or a colon",
                emulator->library);
  }
  return check_config(emulator->config, error);
}

char *emulator_setting(const struct emulator *emulator) {
  return format_string("%s:%s", emulator->library, emulator->config);
}

void emulator_free(struct emulator *emulator) {
  free(emulator->library);
  free(emulator->config);
  *emulator = (struct emulator){0};
}
