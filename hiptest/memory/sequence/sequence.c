#include "hiptest/support/program/execute.h"

// However fills, copies, frees and graphs are mixed, memory ends as if they had run one by one, so
// long as events order the work that shares a buffer (HIP's stream semantics).
HT_SCENARIO(sequence) {
  const program_style style = {.streams = (int)ht_axis_number(t, "streams"),
                               .has_pinned_memory = ht_axis_either(t, "memory", "mixed", "device"),
                               .has_graphs = ht_axis_either(t, "work", "graphs", "direct")};
  program *source = ht_alloc(t, 1, sizeof *source);
  for (size_t round = 0; round < ht_budget_from(t, 3, 12, 500); round++) {
    ht_subcase(t, "program %zu", round);
    program_generate(source, ht_random(t), round % 4 ? 40 : MAX_STEPS, style);
    program_expect_success(t, source);
  }
}
