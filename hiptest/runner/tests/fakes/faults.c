#include <dlfcn.h>
#include <stdio.h>
#include <string.h>

#include "hiptest/runner/tests/fakes/fake.h"

#define DERIVED(call, its_kind, suffix, why) \
  {.name = call suffix,                      \
   .description = "",                        \
   .kind = (its_kind),                       \
   .function = (call),                       \
   .exemption = (why)}

static const ht_fault_info faults[] = {
    {.name = "short_fill", .description = "A fill stops early."},
    {.name = "late_copy", .description = "A copy lands late."},
    {.name = "torn_exchange", .description = "An exchange moves half its bits.", .on_device = true},
    {.name = "fill_is_short",
     .description = "Another name for short_fill.",
     .alias_of = "short_fill"},
    DERIVED("hipWork", HT_FAULT_DOES_NOTHING, "_does_nothing", NULL),
    DERIVED("hipWork", HT_FAULT_NEVER_REFUSES, "_never_refuses", NULL),
    DERIVED("hipHint", HT_FAULT_DOES_NOTHING, "_does_nothing", "It is a hint."),
    DERIVED("hipHint", HT_FAULT_NEVER_REFUSES, "_never_refuses", "It takes anything."),
    {.name = "no_fill", .description = "No fill lands.", .kind = HT_FAULT_CATCH_ALL},
};

// The catch-all is there only on request.
const ht_fault_info *ht_fault_at(size_t index) {
  const size_t count = sizeof faults / sizeof *faults - !getenv("HIPTEST_FAKE_CATCH_ALL");
  return index < count ? &faults[index] : NULL;
}

void ht_fault_hooks(size_t index, char *functions, size_t size) {
  const char *name = faults[index].name;
  const char *hooked = strstr(name, "fill") ? "hipFill,hipFillAsync" : "hipCopy";
  const bool has_none = faults[index].on_device || faults[index].alias_of;
  snprintf(functions, size, "%s", has_none ? "" : hooked);
}

// Only the first of the names has an effect.
bool ht_fault_arm(const char *name, void *family) {
  const size_t length = strcspn(name, ",");
  for (size_t i = 0; ht_fault_at(i); i++) {
    if (strncmp(faults[i].name, name, length) != 0 || faults[i].name[length]) continue;
    if (faults[i].alias_of) return ht_fault_arm(faults[i].alias_of, family);
    if (faults[i].on_device && !dlsym(family, "fake_is_mutant")) return false;
    fake_state.fault = faults[i].name;
    fake_state.fault_firings = 0;
    return true;
  }
  return false;
}

uint64_t ht_fault_disarm(void) {
  fake_state.fault = NULL;
  return fake_state.fault_firings;
}
