#include "hiptest/faults/kit/mutant_switch.h"

#include "hiptest/common/api/hip.h"

static ht_mutant_unit *units;

void ht_mutant_enrol(ht_mutant_unit *unit) {
  unit->next = units;
  units = unit;
}

// If this fails, the fault is seen not to fire.
static uint64_t set(const ht_mutant_unit *unit, const char *name) {
  void *slot = NULL;
  if (hipMalloc(&slot, sizeof(uint64_t)) != hipSuccess) return 0;
  unsigned long long next = name ? unit->id_of(name) : 0;
  void *arguments[] = {&next, &slot};
  const dim3 one = {1, 1, 1};
  uint64_t count = 0;
  if (hipLaunchKernel(unit->swap_address(), one, one, arguments, 0, NULL) == hipSuccess)
    (void)hipMemcpy(&count, slot, sizeof count, hipMemcpyDeviceToHost);
  (void)hipFree(slot);
  return count;
}

uint64_t ht_mutant_switch(const char *name) {
  uint64_t fired = 0;
  for (const ht_mutant_unit *unit = units; unit; unit = unit->next) fired += set(unit, name);
  return fired;
}
