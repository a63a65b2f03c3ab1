// Stands in for rocjitsu: it has the function that marks it, and finds its config in the same way.
#include <stdio.h>
#include <stdlib.h>

// Returns the config's first line.
const char *rj_vm_create(void) {
  static char line[4096];
  const char *folder = getenv("ROCJITSU_RUNTIME_DIR");
  snprintf(line, sizeof line, "%s/config_path", folder ? folder : "");
  for (int step = 0; step < 2; step++) {
    FILE *file = fopen(line, "re");
    if (!file) return "no config";
    const int found = fscanf(file, "%4095[^\n]", line);
    fclose(file);
    if (found != 1) return "no config";
  }
  return line;
}
