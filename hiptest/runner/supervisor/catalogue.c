#include "hiptest/runner/supervisor/catalogue.h"

#include <string.h>

#include "hiptest/runner/base/nearest.h"

bool catalogue_load(struct catalogue *catalogue, struct pool *pool, struct text *error) {
  struct job job = {.action = ACTION_LIST_FAULTS};
  SCOPED_ATTEMPT attempt = {0};
  pool_run(pool, &job, &attempt);
  if (attempt.status != STATUS_PASS) {
    return FAIL(error, "cannot list the faults: %s", text_string(&attempt.message));
  }
  SCOPED_WORDS lines = {0};
  words_split(&lines, text_string(&attempt.message), "\n");
  for (size_t i = 0; i < lines.count; i++) {
    char *rest = lines.items[i];
    const char *name = strsep(&rest, "\t");
    const char *main_name = strsep(&rest, "\t");
    const char *side = strsep(&rest, "\t");
    if (!rest) continue;  // The further lines of a description.
    words_add(&catalogue->names, name);
    words_add(&catalogue->main_names, main_name);
    words_add(&catalogue->sides, side);
    words_add(&catalogue->descriptions, rest);
  }
  return true;
}

bool catalogue_check_name(const struct catalogue *catalogue, const char *name, struct text *error) {
  if (words_contain(&catalogue->names, name)) return true;
  text_add(error, "unknown fault '%s'", name);
  text_add_nearest(error, name, &catalogue->names);
  return false;
}

const char *catalogue_main_name(const struct catalogue *catalogue, const char *name) {
  for (size_t i = 0; i < catalogue->names.count; i++) {
    if (strcmp(catalogue->names.items[i], name) == 0) return catalogue->main_names.items[i];
  }
  return name;
}

void catalogue_add_other_names(const struct catalogue *catalogue, struct words *faults) {
  for (size_t given = faults->count; given-- > 0;) {
    const char *main_name = catalogue_main_name(catalogue, faults->items[given]);
    for (size_t i = 0; i < catalogue->names.count; i++) {
      const char *name = catalogue->names.items[i];
      if (strcmp(catalogue->main_names.items[i], main_name) == 0 && !words_contain(faults, name))
        words_add(faults, name);
    }
  }
}

void catalogue_free(struct catalogue *catalogue) {
  words_free(&catalogue->names);
  words_free(&catalogue->main_names);
  words_free(&catalogue->sides);
  words_free(&catalogue->descriptions);
}

bool check_single_fault(struct pool *pool, const struct words *faults, struct text *error) {
  if (faults->count != 1) return FAIL(error, "give one --fault; only `hiptest faults` takes more");
  SCOPED_CATALOGUE catalogue = {0};
  return catalogue_load(&catalogue, pool, error) &&
         catalogue_check_name(&catalogue, faults->items[0], error);
}
