#include "hiptest/endurance/program/kernel.h"
#include "hiptest/support/program/execute.h"

enum {
  JOBS = WITH_KERNELS | WITH_HOST_FUNCTIONS | WITH_PINNED_MEMORY,
  NODES = JOBS | WITH_GRAPHS,
  EDITS = WITH_CHANGES | WITH_UPDATES,
};

// Runtimes have known bugs in disabling, frees in flight and the null stream's order, so each of
// those is in one row only.
static const struct {
  const char *name;
  unsigned features;
} MIXES[] = {
    {"kernels", WITH_KERNELS},
    {"host_functions", JOBS},
    {"events", JOBS | WITH_EVENTS},
    {"null_stream", JOBS | WITH_EVENTS | WITH_NULL_STREAM_ORDER},
    {"pools", WITH_KERNELS | WITH_POOLS},
    {"pool_reuse", WITH_KERNELS | WITH_POOLS | WITH_FREES_IN_FLIGHT},
    {"captures", JOBS | WITH_CAPTURES},
    {"graphs", NODES},
    {"changes", NODES | WITH_CHANGES},
    {"updates", NODES | WITH_UPDATES},
    {"disabling", NODES | EDITS | WITH_DISABLING},
    {"together", NODES | EDITS | WITH_EVENTS | WITH_POOLS},
};

// Memory ends as if the steps had run one by one, so long as streams, events, dependencies and the
// host's waits order the work that shares a buffer.
// Source: HIP's stream and graph semantics.
HT_SCENARIO(random_program) {
  const program_style style = {.streams = STREAMS,
                               .threads = (int)ht_axis_number(t, "threads"),
                               .features = HT_AXIS_ROW(t, "with", MIXES)->features,
                               .kernel = job_kernel()};
  programs_expect_success(t, style, ht_budget_from(t, 2, 12, 300));
}
