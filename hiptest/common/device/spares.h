// Allocating and pinning take longer than most scenarios, so a buffer's allocation may wait for a
// later scenario that asks for the very same buffer. It is never part of a larger one.
//
// A scenario whose subject is allocation takes none and leaves none, from its first call that
// allocates, frees or changes memory.
#ifndef HIPTEST_COMMON_DEVICE_SPARES_H_
#define HIPTEST_COMMON_DEVICE_SPARES_H_

#include "hiptest/common/device/allocation.h"

typedef struct {
  ht_buffer_spec spec;
  int device;
} ht_spare_key;

// These two return false where the caller has to allocate, or to release, by itself.
bool ht_take_spare(const ht_test *t, const ht_spare_key *key, ht_allocation *allocation);
// The devices must be idle.
bool ht_leave_spare(ht_test *t, const ht_spare_key *key, const ht_allocation *allocation);

void ht_release_spares(ht_test *t);

#endif  // HIPTEST_COMMON_DEVICE_SPARES_H_
