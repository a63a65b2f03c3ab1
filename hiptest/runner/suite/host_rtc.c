#include "hiptest/runner/suite/host_rtc.h"

#include <glob.h>
#include <stdlib.h>

#include "hiptest/runner/base/files.h"

// Takes the word.
static void put_first(struct words *words, char *word) {
  struct words ordered = {0};
  words_adopt(&ordered, word);
  words_add_all(&ordered, words);
  words_free(words);
  *words = ordered;
}

// Until ROCm 5.3, hiprtc is part of the runtime.
static char *find_rtc(const char *root) {
  SCOPED_TEXT pattern = {0};
  for (; *root; root++) text_add(&pattern, *root == '/' ? "%c" : "\\%c", *root);
  text_add(&pattern, "/{lib,lib64,lib/*-linux-gnu}/{libhiprtc,libamdhip64}.so*");
  glob_t found = {0};
  const bool exists = glob(text_string(&pattern), GLOB_BRACE, NULL, &found) == 0;
  char *path = exists ? absolute_path(found.gl_pathv[0]) : NULL;
  globfree(&found);
  return path;
}

void setup_prefer_host_rtc(struct setup *setup) {
  static const char *const variables[] = {"ROCM_PATH", "HIP_PATH"};
  for (size_t i = 0; i < COUNT_OF(variables) && setup_is_reference(setup); i++) {
    const char *root = getenv(variables[i]);
    char *library = root && *root ? find_rtc(root) : NULL;
    if (!library) continue;
    put_first(&setup->library_dirs, parent_folder(library));
    put_first(&setup->rtc, library);
    return;
  }
}
