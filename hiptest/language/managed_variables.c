#include "hiptest/language/variables.h"

enum { THREADS = 100, PASSES = 3 };

// The host and a kernel use a managed variable by its name. It starts with its initializer, and
// each side sees what the other wrote.
// Source: HIP's "Memory space qualifiers".
HT_SCENARIO(managed_variable) {
  if (!ht_axis_is(t, "value", "written")) {
    const variable_kind kind = chosen_kind(t);
    const variable_record on_host = read_managed_on_host(kind);
    HT_EXPECT_BYTES(&on_host, &INITIAL_VALUES[kind], sizeof on_host);
    expect_kernel_sees_initial_value(t, IN_MANAGED, kind);
    return;
  }
  for (int pass = 0; pass < PASSES; pass++) {
    const uint64_t start = ht_random(t);
    swap_managed_on_host(start);
    HT_OK(launch_add_to_managed(THREADS));
    HT_OK(hipDeviceSynchronize());
    HT_EXPECT_EQ(swap_managed_on_host(0), start + THREADS * (THREADS + 1) / 2);
  }
}
