// The fault library's names and aliases. It needs no runtime.
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "hiptest/common/api/hip.h"
#include "hiptest/common/extents.h"
#include "hiptest/common/shim/unit.h"

static const ht_fault_info *find(const char *name) {
  for (size_t i = 0; ht_fault_at(i); i++) {
    if (strcmp(ht_fault_at(i)->name, name) == 0) return ht_fault_at(i);
  }
  unit_fail(__FILE__, __LINE__, "the fault %s is gone. Keep its name with HT_FAULT_ALIAS", name);
}

// Other workspaces name faults in `catches`, so a name that has been published never goes away.
UNIT_TEST(every_kept_name_is_known) {
  const char *path = getenv("KEPT_NAMES");
  FILE *names = path ? fopen(path, "r") : NULL;
  ASSERT(names);
  size_t count = 0;
  for (char name[128]; fscanf(names, "%127s", name) == 1; count++) find(name);
  fclose(names);
  ASSERT(count > 0);
}

// The compiler sees one file at a time, and the first of two would hide the other.
UNIT_TEST(no_name_is_defined_twice) {
  for (size_t i = 0; ht_fault_at(i); i++) {
    const char *name = ht_fault_at(i)->name;
    if (find(name) != ht_fault_at(i)) unit_fail(__FILE__, __LINE__, "%s is defined twice", name);
  }
}

static ht_api_table hooks_of(const char *name) {
  ASSERT(ht_fault_arm(name, NULL));
  const ht_api_table hooks = ht_hooks;
  ht_fault_disarm();
  return hooks;
}

UNIT_TEST(an_alias_sets_the_hooks_of_its_fault) {
  size_t count = 0;
  for (size_t i = 0; ht_fault_at(i); i++) {
    const ht_fault_info *alias = ht_fault_at(i);
    if (!alias->alias_of) continue;
    const ht_fault_info *fault = find(alias->alias_of);
    ASSERT(!fault->alias_of);
    ASSERT_EQ(alias->on_device, fault->on_device);
    ASSERT_CONTAINS(alias->description, fault->name);
    if (fault->on_device) continue;
    const ht_api_table by_alias = hooks_of(alias->name), by_name = hooks_of(fault->name);
    ASSERT(memcmp(&by_alias, &by_name, sizeof by_name) == 0);
    count++;
  }
  ASSERT(count > 0);
}

static hipError_t fill_host_memory(void *dst, int value, size_t size) {
  memset(dst, value, size);
  return hipSuccess;
}

UNIT_TEST(a_fault_acts_and_fires_under_both_of_its_names) {
  static unsigned char byte;
  static ht_extent extent = {.begin = (const char *)&byte, .size = 1};
  ht_extent_add(&extent);
  ht_runtime.on_hipMemset = fill_host_memory;
  const char *const names[] = {"fill_saturates_value", "fill_value_saturates"};
  for (size_t i = 0; i < sizeof names / sizeof *names; i++) {
    ASSERT_EQ(hipMemset(&byte, 0x1a5, 1), hipSuccess);
    ASSERT_EQ(byte, 0xa5);
    ASSERT(ht_fault_arm(names[i], NULL));
    ASSERT_EQ(hipMemset(&byte, 0x1a5, 1), hipSuccess);
    ASSERT_EQ(ht_fault_disarm(), 1);
    ASSERT_EQ(byte, 0xff);
  }
}

UNIT_TEST(an_unknown_name_is_not_armed) {
  ASSERT(!ht_fault_arm("fill_saturates", NULL));
}

UNIT_TEST(a_device_fault_is_not_armed_without_a_mutant_library) {
  ASSERT(find("exchange_vanishes")->on_device);
  ASSERT(!ht_fault_arm("exchange_vanishes", NULL));
}
