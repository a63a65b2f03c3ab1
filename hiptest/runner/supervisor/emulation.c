#include "hiptest/runner/supervisor/emulation.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

#include "hiptest/runner/base/files.h"
#include "hiptest/runner/supervisor/variables.h"

bool emulation_begin(char **folder, const struct emulator *emulator, struct words *variables,
                     struct text *error) {
  const char *parent = variable_get(variables, "TMPDIR");
  if (*parent != '/') parent = "/tmp";
  SCOPED_TEXT path = {0};
  text_add(&path, "%s/hiptest-emulator-XXXXXX", parent);
  if (!mkdtemp(path.bytes)) {
    return FAIL(error, "cannot create a folder for the emulator in %s: %s; set TMPDIR", parent,
                strerror(errno));
  }
  *folder = text_take(&path);
  variable_set(variables, "ROCJITSU_RUNTIME_DIR", *folder);
  variable_set_paths(variables, "LD_PRELOAD", emulator->library,
                     variable_get(variables, "LD_PRELOAD"));
  struct output output;
  output_open(&output, *folder, "config_path");
  text_add(&output.pending, "%s\n", emulator->config);
  return output_commit(&output, error);
}

void emulation_end(char *folder) {
  if (folder) remove_tree(folder);
  free(folder);
}
