#include "hiptest/support/program/execute.h"

// However fills, copies, frees and graphs are mixed, memory ends as if they had run one by one, so
// long as events order the work that shares a buffer.
// Source: HIP's stream semantics.
HT_SCENARIO(sequence) {
  program_style style = {.streams = (int)ht_axis_number(t, "streams"), .threads = 1};
  if (ht_axis_either(t, "memory", "mixed", "device")) style.features |= WITH_PINNED_MEMORY;
  if (ht_axis_either(t, "work", "graphs", "direct")) style.features |= WITH_CAPTURES;
  programs_expect_success(t, style, ht_budget_from(t, 3, 12, 500));
}
