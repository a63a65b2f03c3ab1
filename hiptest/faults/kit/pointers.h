// What a fault asks about a pointer.
#ifndef HIPTEST_FAULTS_KIT_POINTERS_H_
#define HIPTEST_FAULTS_KIT_POINTERS_H_

#include <stdint.h>

#include "hiptest/faults/kit/fault.h"

typedef enum { HT_IS_PAGEABLE, HT_IS_PINNED, HT_IS_DEVICE, HT_IS_MANAGED } ht_residence;
ht_residence ht_residence_of(const void *ptr);

// How far into its device allocation `ptr` is, or 0 if that is unknown.
size_t ht_offset_in_allocation(const void *ptr);

static inline size_t ht_misalignment(const void *ptr, size_t unit) {
  return (uintptr_t)ptr % unit;
}

// hipDeviceptr_t is an integer on one platform and a pointer on the other.
static inline char *ht_bytes_at(hipDeviceptr_t address) {
  return (char *)(uintptr_t)address;
}

static inline hipDeviceptr_t ht_address_of(const void *ptr) {
  return (hipDeviceptr_t)(uintptr_t)ptr;
}

#endif  // HIPTEST_FAULTS_KIT_POINTERS_H_
