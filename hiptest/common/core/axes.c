#include <errno.h>
#include <stdlib.h>
#include <string.h>

#include "hiptest/common/check.h"
#include "hiptest/common/core/context.h"

void ht_parse_axes(ht_test *t) {
  char *rest = ht_format(t, "%s", t->request->axes ? t->request->axes : "");
  while (rest && *rest) {
    char *value = strsep(&rest, ",");
    const char *name = strsep(&value, "=");
    if (!value) HT_CANNOT_RUN("the axis \"%s\" has no value", name);
    if (t->axis_count == HT_MAX_AXES) HT_CANNOT_RUN("a family has %d axes at most", HT_MAX_AXES);
    t->axes[t->axis_count].name = name;
    t->axes[t->axis_count++].value = value;
  }
}

const char *ht_axis(ht_test *t, const char *axis) {
  for (size_t i = 0; i < t->axis_count; i++) {
    if (strcmp(t->axes[i].name, axis) != 0) continue;
    t->axes[i].was_read = true;
    return t->axes[i].value;
  }
  HT_CANNOT_RUN("the scenario reads the axis \"%s\", which the target does not have", axis);
}

// `text` counts only if it is what ht_axis returned, and not an equal string from elsewhere.
static void recognize(ht_test *t, const char *text) {
  for (size_t i = 0; i < t->axis_count; i++) {
    if (t->axes[i].value == text) t->axes[i].was_recognized = true;
  }
}

const char *ht_axis_to_parse(ht_test *t, const char *axis) {
  const char *text = ht_axis(t, axis);
  recognize(t, text);
  return text;
}

bool ht_axis_is(ht_test *t, const char *axis, const char *value) {
  const char *text = ht_axis(t, axis);
  if (strcmp(text, value) != 0) return false;
  recognize(t, text);
  return true;
}

bool ht_axis_either(ht_test *t, const char *axis, const char *if_true, const char *if_false) {
  HT_AXIS_VALUES(t, axis, if_true, if_false);
  return ht_axis_is(t, axis, if_true);
}

size_t ht_axis_number(ht_test *t, const char *axis) {
  const char *text = ht_axis_to_parse(t, axis);
  errno = 0;
  const unsigned long long number = strtoull(text, NULL, 10);
  if (!*text || text[strspn(text, "0123456789")] || errno) {
    HT_CANNOT_RUN("the axis \"%s\" is \"%s\", which is not a whole number", axis, text);
  }
  return number;
}

size_t ht_find_row(ht_test *t, const char *what, const char *name, const void *rows,
                   size_t row_size, size_t count) {
  char known[2048] = "";
  for (size_t i = 0; i < count; i++) {
    const char *row_name = *(const char *const *)((const char *)rows + i * row_size);
    if (strcmp(row_name, name) == 0) {
      recognize(t, name);
      return i;
    }
    ht_append(known, sizeof known, "%s%s", i ? ", " : "", row_name);
  }
  HT_CANNOT_RUN("unknown %s \"%s\". The scenario knows: %s", what, name, known);
}
