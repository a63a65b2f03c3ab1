// The scenario's devices, and streams, events and pools that the context owns.
#ifndef HIPTEST_COMMON_DEVICE_H_
#define HIPTEST_COMMON_DEVICE_H_

#include "hiptest/common/api/types.h"
#include "hiptest/common/scenario.h"

// The ordinal of the scenario's first or second device. The first is current when it starts.
int ht_device(ht_test *t, int index);

// An attribute of the first device. Size grids by its compute units.
int ht_attribute(ht_test *t, hipDeviceAttribute_t attribute);

// A stream of one kind: "created", "non_blocking", "per_thread", "null" or "background". The last
// is non-blocking and has the lowest priority, so that on AMD it shares no hardware queue with the
// others.
hipStream_t ht_stream(ht_test *t, const char *kind);

// An event that can be timed.
hipEvent_t ht_event(ht_test *t);

// Destroys a pool that the scenario created, after any blocks that a failure leaves in it. CUDA
// corrupts its own memory when a block outlives its pool.
void ht_own_pool(ht_test *t, hipMemPool_t pool);

#endif  // HIPTEST_COMMON_DEVICE_H_
