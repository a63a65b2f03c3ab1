#include "hiptest/runner/supervisor/variables.h"

#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static char **find_entry(const struct words *variables, const char *name) {
  for (size_t i = 0; i < variables->count; i++) {
    char **entry = &variables->items[i];
    if (starts_with(*entry, name) && (*entry)[strlen(name)] == '=') return entry;
  }
  return NULL;
}

void variables_inherit(struct words *variables) {
  for (char **entry = environ; *entry; entry++) words_add(variables, *entry);
}

const char *variable_get(const struct words *variables, const char *name) {
  char **entry = find_entry(variables, name);
  return entry ? *entry + strlen(name) + 1 : "";
}

void variable_set_paths(struct words *variables, const char *name, const char *first,
                        const char *second) {
  char *replacement = format_string("%s=%s%s%s", name, first, *first && *second ? ":" : "", second);
  char **entry = find_entry(variables, name);
  if (entry) {
    free(*entry);
    *entry = replacement;
  } else {
    words_adopt(variables, replacement);
  }
}

void variable_set(struct words *variables, const char *name, const char *value) {
  variable_set_paths(variables, name, value, "");
}
