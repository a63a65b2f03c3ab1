// The faults that the fault library offers. A worker reads them, so that the runner loads no
// library.
#ifndef HIPTEST_RUNNER_SUPERVISOR_CATALOGUE_H_
#define HIPTEST_RUNNER_SUPERVISOR_CATALOGUE_H_

#include "hiptest/runner/supervisor/supervisor.h"

#define SCOPED_CATALOGUE SCOPED(catalogue_free) struct catalogue

// Four lists of the same length.
struct catalogue {
  struct words names;
  struct words main_names;  // Differs from the name only for an alias.
  struct words sides;       // "host" or "device".
  struct words descriptions;
};

bool catalogue_load(struct catalogue *catalogue, struct pool *pool, struct text *error);
bool catalogue_check_name(const struct catalogue *catalogue, const char *name, struct text *error);
// The name under which the matrix runs and counts a fault. An unknown name stays as it is.
const char *catalogue_main_name(const struct catalogue *catalogue, const char *name);
// Adds every other name of the faults in the list.
void catalogue_add_other_names(const struct catalogue *catalogue, struct words *faults);
void catalogue_free(struct catalogue *catalogue);

// For what runs with one fault switched on: checks that `faults` is one name of the catalogue.
bool check_single_fault(struct pool *pool, const struct words *faults, struct text *error);

#endif  // HIPTEST_RUNNER_SUPERVISOR_CATALOGUE_H_
