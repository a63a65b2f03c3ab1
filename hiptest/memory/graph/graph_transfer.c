#include "hiptest/support/sweep.h"

// A fill in a graph does what the call does, however the graph was built or changed.
// Source: HIP's graph documentation, and CUDA's for the limits of updates.
HT_SCENARIO(graph_fill) {
  ht_sweep_fills(t, ht_fill_form(t, ht_axis(t, "call")), "common", ht_memory_axis(t, "memory"));
}

// A copy in a graph does what the call does, however the graph was built or changed.
// Source: HIP's graph documentation, and CUDA's for the limits of updates.
HT_SCENARIO(graph_copy) {
  ht_sweep_copies(t, ht_copy_form(t, ht_axis(t, "call")), "common", ht_memory_axis(t, "to"),
                  ht_memory_axis(t, "from"));
}
