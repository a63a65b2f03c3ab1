// Device memory for a fault to hand out, so that wrong blocks still lie inside an allocation.
#ifndef HIPTEST_FAULTS_KIT_ARENA_H_
#define HIPTEST_FAULTS_KIT_ARENA_H_

#include "hiptest/faults/kit/fault.h"

enum { HT_ARENA_BYTES = 1 << 20 };

// A fault calls this as it is armed. It takes both steps of ht_armed_fault.
void ht_will_use_arena(void);

// The arena's first byte, or null if it could not be allocated. It lasts for one scenario.
char *ht_arena(void);
bool ht_is_in_arena(const void *ptr);

#endif  // HIPTEST_FAULTS_KIT_ARENA_H_
