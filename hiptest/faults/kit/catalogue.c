// The table that HT_FAULT fills, and arming.
#include <dlfcn.h>
#include <string.h>

#include "hiptest/faults/kit/derived.h"
#include "hiptest/faults/kit/fault.h"
#include "hiptest/faults/kit/mutant_switch.h"
#include "hiptest/faults/kit/notes.h"

extern const ht_fault *const __start_ht_faults[] __attribute__((visibility("hidden")));
extern const ht_fault *const __stop_ht_faults[] __attribute__((visibility("hidden")));

static atomic_uint_fast64_t fired;
static const ht_fault_info *armed_on_host;
static const char *armed_mutation;
static __typeof__(ht_mutant_switch) *mutant_switch;

void ht_fault_fired(void) {
  fired++;
}

static const ht_fault *fault_at(size_t index) {
  const size_t count = __stop_ht_faults - __start_ht_faults;
  return index < count ? __start_ht_faults[index] : ht_derived_fault_at(index - count);
}

const ht_fault_info *ht_fault_at(size_t index) {
  const ht_fault *fault = fault_at(index);
  return fault ? &fault->info : NULL;
}

static void switch_mutation_on(void) {
  mutant_switch(armed_mutation);
}

static void switch_mutation_off(void) {
  fired += mutant_switch(NULL);
}

static bool arm_mutation(const char *name, void *family) {
  *(void **)&mutant_switch = family ? dlsym(family, "ht_mutant_switch") : NULL;
  if (!mutant_switch) return false;
  armed_mutation = name;
  ht_armed_fault = (ht_fault_steps){switch_mutation_on, switch_mutation_off};
  return true;
}

bool ht_fault_arm(const char *name, void *family) {
  ht_fault_disarm();
  for (size_t i = 0; fault_at(i); i++) {
    const ht_fault *fault = fault_at(i);
    if (strcmp(fault->info.name, name) != 0) continue;
    if (fault->info.alias_of) return ht_fault_arm(fault->info.alias_of, family);
    if (fault->info.on_device) return arm_mutation(fault->info.name, family);
    fault->install();
    armed_on_host = &fault->info;
    return true;
  }
  return false;
}

const ht_fault_info *ht_fault_armed(void) {
  return armed_on_host;
}

uint64_t ht_fault_disarm(void) {
  armed_on_host = NULL;
  ht_hooks = (ht_api_table){0};
  ht_armed_fault = (ht_fault_steps){0};
  ht_forget_notes();
  return atomic_exchange(&fired, 0);
}
