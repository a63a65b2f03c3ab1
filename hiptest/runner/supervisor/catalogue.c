#include "hiptest/runner/supervisor/catalogue.h"

#include <stdlib.h>
#include <string.h>

#include "hiptest/runner/base/nearest.h"
#include "hiptest/runner/supervisor/pool.h"

static void add_fault(struct catalogue *catalogue, char *line) {
  struct fault fault;
  fault.name = strsep(&line, "\t");
  fault.main_name = strsep(&line, "\t");
  fault.side = strsep(&line, "\t");
  fault.kind = (ht_fault_kind)strtol(or_empty(strsep(&line, "\t")), NULL, 10);
  fault.function = strsep(&line, "\t");
  fault.exemption = strsep(&line, "\t");
  fault.hooks = strsep(&line, "\t");
  fault.description = line;
  if (!line) return;  // The further lines of a description.
  catalogue->faults = make_room(catalogue->faults, catalogue->count, sizeof fault);
  catalogue->faults[catalogue->count++] = fault;
}

bool catalogue_load(struct catalogue *catalogue, struct pool *pool, struct text *error) {
  struct job job = {.action = ACTION_LIST_FAULTS};
  SCOPED_ATTEMPT attempt = {0};
  pool_run(pool, &job, &attempt);
  if (attempt.status != STATUS_PASS) {
    return FAIL(error, "cannot list the faults: %s", text_string(&attempt.message));
  }
  words_split(&catalogue->lines, text_string(&attempt.message), "\n");
  for (size_t i = 0; i < catalogue->lines.count; i++)
    add_fault(catalogue, catalogue->lines.items[i]);
  return true;
}

const struct fault *catalogue_find(const struct catalogue *catalogue, const char *name,
                                   struct text *error) {
  for (size_t i = 0; i < catalogue->count; i++) {
    if (strcmp(catalogue->faults[i].name, name) == 0) return &catalogue->faults[i];
  }
  if (!error) return NULL;
  SCOPED_WORDS names = {0};
  for (size_t i = 0; i < catalogue->count; i++) words_add(&names, catalogue->faults[i].name);
  text_add(error, "unknown fault '%s'", name);
  text_add_nearest(error, name, &names);
  return NULL;
}

const char *catalogue_main_name(const struct catalogue *catalogue, const char *name) {
  const struct fault *fault = catalogue_find(catalogue, name, NULL);
  return fault ? fault->main_name : name;
}

void catalogue_add_other_names(const struct catalogue *catalogue, struct words *faults) {
  for (size_t given = faults->count; given-- > 0;) {
    const char *main_name = catalogue_main_name(catalogue, faults->items[given]);
    for (size_t i = 0; i < catalogue->count; i++) {
      const struct fault *fault = &catalogue->faults[i];
      if (strcmp(fault->main_name, main_name) == 0 && !words_contain(faults, fault->name))
        words_add(faults, fault->name);
    }
  }
}

void catalogue_free(struct catalogue *catalogue) {
  free(catalogue->faults);
  words_free(&catalogue->lines);
}

#define UNSAFE "derived faults hand out wild pointers, so they run only on the CPU reference"

bool check_derived_faults_are_safe(struct pool *pool, struct text *error) {
  if (!setup_is_reference(pool->setup)) {
    return FAIL(error, UNSAFE ", and this build is for backend %s; use --config=cpu",
                pool->setup->backend);
  }
  if (pool->setup->emulator.library) return FAIL(error, UNSAFE ", and not on an emulator");
  // LD_PRELOAD or --runtime can put another runtime in the reference's place.
  const struct probe *probe = pool_probe(pool, error);
  if (!probe) return false;
  if (probe_is_emulated(probe)) return FAIL(error, UNSAFE ", and not on an emulator");
  for (int i = 0; i < probe->environment.device_count; i++) {
    const char *architecture = probe->environment.devices[i].architecture;
    if (strcmp(architecture, "reference") != 0)
      return FAIL(error, UNSAFE ", and device %d is a %s", i, architecture);
  }
  return true;
}

static bool check_pair(const struct fault *one, const struct fault *other, struct text *error) {
  if (strcmp(one->side, "host") != 0 || strcmp(other->side, "host") != 0) {
    return FAIL(error, "a fault in device code must be the only one, and %s and %s were given",
                one->name, other->name);
  }
  SCOPED_WORDS functions = {0};
  words_split(&functions, one->hooks, ",");
  for (size_t i = 0; i < functions.count; i++) {
    if (!list_has(other->hooks, functions.items[i])) continue;
    return FAIL(error, "the faults %s and %s both take over %s, so they cannot be on together",
                one->name, other->name, functions.items[i]);
  }
  return true;
}

bool check_faults(struct pool *pool, const struct words *faults, bool *has_derived,
                  struct text *error) {
  if (faults->count > HT_MAX_FAULTS) return FAIL(error, "give at most %d faults", HT_MAX_FAULTS);
  SCOPED_CATALOGUE catalogue = {0};
  if (!catalogue_load(&catalogue, pool, error)) return false;
  const struct fault *found[HT_MAX_FAULTS];
  for (size_t i = 0; i < faults->count; i++) {
    found[i] = catalogue_find(&catalogue, catalogue_main_name(&catalogue, faults->items[i]), error);
    if (!found[i]) return false;
    *has_derived |= fault_is_derived(found[i]);
    for (size_t k = 0; k < i; k++) {
      if (!check_pair(found[k], found[i], error)) return false;
    }
  }
  return true;
}
