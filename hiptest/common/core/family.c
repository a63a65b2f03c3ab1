// Linked into every family: its one entry point, over the table that HT_SCENARIO fills.
#include "hiptest/common/core/run.h"

// The linker defines these around the section, if there is one.
extern const ht_scenario *const __start_ht_scenarios[] __attribute__((weak, visibility("hidden")));
extern const ht_scenario *const __stop_ht_scenarios[] __attribute__((weak, visibility("hidden")));

void ht_family_run(const ht_request *request, ht_outcome *outcome) {
  ht_run_from_table(__start_ht_scenarios, __stop_ht_scenarios, HT_IS_STRICT, request, outcome);
}
