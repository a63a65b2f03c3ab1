#include <dlfcn.h>
#include <string.h>

#include "hiptest/runner/tests/fakes/fake.h"

static const ht_fault_info faults[] = {
    {"short_fill", "A fill stops early.", false, NULL},
    {"late_copy", "A copy lands late.", false, NULL},
    {"torn_exchange", "An exchange moves half its bits.", true, NULL},
    {"fill_is_short", "Another name for short_fill.", false, "short_fill"},
};

const ht_fault_info *ht_fault_at(size_t index) {
  return index < sizeof faults / sizeof *faults ? &faults[index] : NULL;
}

bool ht_fault_arm(const char *name, void *family) {
  for (size_t i = 0; ht_fault_at(i); i++) {
    if (strcmp(faults[i].name, name) != 0) continue;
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
