// The table that HT_FAULT fills, and arming.
#include <dlfcn.h>
#include <stdio.h>
#include <string.h>

#include "hiptest/faults/kit/derived.h"
#include "hiptest/faults/kit/fault.h"
#include "hiptest/faults/kit/mutant_switch.h"
#include "hiptest/faults/kit/notes.h"

extern const ht_fault *const __start_ht_faults[] __attribute__((visibility("hidden")));
extern const ht_fault *const __stop_ht_faults[] __attribute__((visibility("hidden")));

typedef void (*step)(void);

static atomic_uint_fast64_t fired;
static step steps_before[HT_MAX_FAULTS + 1],
    steps_after[HT_MAX_FAULTS + 1];  // Each ends with null.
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

static bool arm_one(const char *name, void *family) {
  for (size_t i = 0; fault_at(i); i++) {
    const ht_fault *fault = fault_at(i);
    if (strcmp(fault->info.name, name) != 0) continue;
    if (fault->info.alias_of) return arm_one(fault->info.alias_of, family);
    if (fault->info.on_device) return arm_mutation(fault->info.name, family);
    fault->install();
    if (!armed_on_host) armed_on_host = &fault->info;
    return true;
  }
  return false;
}

// Faults that share a piece of the kit share its steps too.
static void keep_step(step *kept, step added) {
  for (; added && *kept != added; kept++) {
    if (!*kept) *kept = added, added = NULL;
  }
}

static void take_steps_before(void) {
  for (const step *next = steps_before; *next; next++) (*next)();
}

static void take_steps_after(void) {
  for (const step *next = steps_after; *next; next++) (*next)();
}

bool ht_fault_arm(const char *names, void *family) {
  ht_fault_disarm();
  for (int count = 0; *names; names += *names == ',', count++) {
    char name[HT_NAME_SIZE];
    const size_t length = strcspn(names, ",");
    snprintf(name, sizeof name, "%.*s", (int)length, names);
    names += length;
    ht_armed_fault = (ht_fault_steps){0};
    if (count == HT_MAX_FAULTS || !arm_one(name, family)) return false;
    keep_step(steps_before, ht_armed_fault.before);
    keep_step(steps_after, ht_armed_fault.after);
  }
  ht_armed_fault = (ht_fault_steps){*steps_before ? take_steps_before : NULL,
                                    *steps_after ? take_steps_after : NULL};
  return true;
}

void ht_fault_hooks(size_t index, char *functions, size_t size) {
  *functions = '\0';
  const ht_fault *fault = fault_at(index);
  if (!fault->install) return;
  fault->install();
#define HT_API(name, ...) \
  if (ht_hooks.on_##name) ht_append(functions, size, "%s%s", *functions ? "," : "", #name);
#include "hiptest/common/api/all.def"
  ht_fault_disarm();
}

const ht_fault_info *ht_fault_armed(void) {
  return armed_on_host;
}

uint64_t ht_fault_disarm(void) {
  armed_on_host = NULL;
  ht_hooks = (ht_api_table){0};
  ht_armed_fault = (ht_fault_steps){0};
  memset((void *)steps_before, 0, sizeof steps_before);
  memset((void *)steps_after, 0, sizeof steps_after);
  ht_forget_notes();
  return atomic_exchange(&fired, 0);
}
