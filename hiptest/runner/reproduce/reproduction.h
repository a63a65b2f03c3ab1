// Runs a target, and then the replays that the harness asks for. See ht_reproduction in
// execution.h.
#ifndef HIPTEST_RUNNER_REPRODUCE_REPRODUCTION_H_
#define HIPTEST_RUNNER_REPRODUCE_REPRODUCTION_H_

#include "hiptest/runner/testbed/testbed.h"

#define SCOPED_REPRODUCTION SCOPED(reproduction_free) struct reproduction

// Set `target`, and leave the rest zeroed.
struct reproduction {
  const struct target *target;
  struct attempt failure;  // Of the target itself.
  uint64_t seed;
  struct text program;  // Without its head.
  bool has_kernel;
  char *folder;
};

// Returns an exit status, and explains any but 0 in `error`.
int find_program(struct reproduction *reproduction, struct testbed *testbed, struct text *error);
void reproduction_free(struct reproduction *reproduction);

#endif  // HIPTEST_RUNNER_REPRODUCE_REPRODUCTION_H_
