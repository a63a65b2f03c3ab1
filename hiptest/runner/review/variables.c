#include "hiptest/runner/review/variables.h"

#include <stdlib.h>
#include <string.h>

void list_variables(const json_t *environment, struct words *names) {
  json_t *variables = json_object_get(environment, "variables");
  for (void *at = json_object_iter(variables); at; at = json_object_iter_next(variables, at)) {
    const char *name = json_object_iter_key(at);
    const bool picks_device =
        ends_with(name, "_VISIBLE_DEVICES") || ends_with(name, "DEVICE_ORDINAL");
    if (!picks_device && !words_contain(names, name)) words_add(names, name);
  }
}

char *describe_variable(const json_t *environment, const char *name) {
  const char *value = member_string(json_object_get(environment, "variables"), name);
  return value ? format_string("'%s'", value) : copy_string("unset");
}

void list_variable_differences(const json_t *left, const json_t *right, struct words *differences) {
  SCOPED_WORDS names = {0};
  list_variables(left, &names);
  list_variables(right, &names);
  for (size_t i = 0; i < names.count; i++) {
    char *a = describe_variable(left, names.items[i]),
         *b = describe_variable(right, names.items[i]);
    if (strcmp(a, b) != 0)
      words_adopt(differences, format_string("%s differs: %s and %s", names.items[i], a, b));
    free(a);
    free(b);
  }
}
