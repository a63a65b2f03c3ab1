// A mutant library holds all its mutations, and at most one is on at a time.
#ifndef HIPTEST_FAULTS_KIT_MUTANT_SWITCH_H_
#define HIPTEST_FAULTS_KIT_MUTANT_SWITCH_H_

#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

// Each .hip file has a switch of its own in device memory. The HIP calls that work it are in
// mutant_switch.c, so that no kernel depends on the list of functions.
typedef struct ht_mutant_unit {
  const void *(*swap_address)(void);  // Of the kernel `swap` in mutant.h.
  unsigned long long (*id_of)(const char *name);
  struct ht_mutant_unit *next;
} ht_mutant_unit;

void ht_mutant_enrol(ht_mutant_unit *unit);

// Turns on the named mutation, or none for null, on the current device. Returns how often the one
// before it fired.
uint64_t ht_mutant_switch(const char *name);

#ifdef __cplusplus
}
#endif

#endif  // HIPTEST_FAULTS_KIT_MUTANT_SWITCH_H_
