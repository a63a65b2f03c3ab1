// The faults that the fault library offers. A worker reads them, so that the runner loads no
// library.
#ifndef HIPTEST_RUNNER_SUPERVISOR_CATALOGUE_H_
#define HIPTEST_RUNNER_SUPERVISOR_CATALOGUE_H_

#include "hiptest/runner/supervisor/supervisor.h"

#define SCOPED_CATALOGUE SCOPED(catalogue_free) struct catalogue

// As ht_fault_info, except that an absent string is empty.
struct fault {
  const char *name;
  const char *main_name;  // Differs from the name only for an alias.
  const char *side;       // "host" or "device".
  ht_fault_kind kind;
  const char *function, *exemption, *description;
  const char *hooks;  // The functions that it takes over, separated by ','.
};

struct catalogue {
  struct fault *faults;
  size_t count;
  struct words lines;  // Holds the faults' strings.
};

static inline bool fault_is_derived(const struct fault *fault) {
  return fault->kind == HT_FAULT_DOES_NOTHING || fault->kind == HT_FAULT_NEVER_REFUSES;
}

bool catalogue_load(struct catalogue *catalogue, struct pool *pool, struct text *error);
// Returns null for an unknown name, and then describes it in `error` unless that is null.
const struct fault *catalogue_find(const struct catalogue *catalogue, const char *name,
                                   struct text *error);
// The name under which the matrix runs and counts a fault. An unknown name stays as it is.
const char *catalogue_main_name(const struct catalogue *catalogue, const char *name);
// Adds every other name of the faults in the list.
void catalogue_add_other_names(const struct catalogue *catalogue, struct words *faults);
void catalogue_free(struct catalogue *catalogue);

// Derived faults hand out wild pointers. This fails unless the pool runs on the CPU reference, and
// brings up no runtime if the build or an emulator already says otherwise.
bool check_derived_faults_are_safe(struct pool *pool, struct text *error);
// For what runs with faults switched on: checks that they are in the catalogue, and that they can
// be on together. It loads no runtime.
bool check_faults(struct pool *pool, const struct words *faults, bool *has_derived,
                  struct text *error);

#endif  // HIPTEST_RUNNER_SUPERVISOR_CATALOGUE_H_
