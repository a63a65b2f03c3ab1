// How far the endurance scenarios go, by the effort and by the device.
#ifndef HIPTEST_ENDURANCE_KIT_SCALE_H_
#define HIPTEST_ENDURANCE_KIT_SCALE_H_

#include "hiptest/common/hiptest.h"

#define KIB ((size_t)1 << 10)
#define MIB ((size_t)1 << 20)

enum { PAST_16_BITS = 70000, PAST_12_BITS = 4500 };

// Such as the CPU reference, whose calls are quick and whose memory is slow.
static inline bool is_small_device(ht_test *t) {
  return ht_attribute(t, hipDeviceAttributeMultiprocessorCount) < 8;
}

// A sanitizer looks at hiptest and not at a runtime's limits, and is too slow for the usual
// amounts.
static inline size_t by_effort(ht_test *t, size_t least, size_t usual, size_t full) {
#if defined(__SANITIZE_ADDRESS__) || defined(__SANITIZE_THREAD__)
  usual = least;
#endif
  return ht_budget_from(t, least, usual, full);
}

// A number of steps, of which a GPU and a small device can each afford so many at the usual effort.
static inline size_t many(ht_test *t, size_t on_gpu, size_t on_small_device) {
  const size_t usual = is_small_device(t) ? on_small_device : on_gpu;
  const size_t most = on_gpu > on_small_device ? on_gpu : on_small_device;
  return by_effort(t, usual < PAST_12_BITS ? 9 : 70, usual, 2 * most);
}

// What a runtime may answer when it has run out of something.
#define OR_OUT_OF_RESOURCES hipSuccess, hipErrorOutOfMemory

// It has no such excuse for so few objects, or nodes of a graph.
enum { MODEST_COUNT = 32 };

// Names the function that failed, for a call that is made through a table.
#define EXPECT_SUCCESS(call)                                        \
  do {                                                              \
    const hipError_t call_status = (call);                          \
    HT_STATUS_OF(ht_last_scenario_call(), call_status, hipSuccess); \
  } while (0)

#endif  // HIPTEST_ENDURANCE_KIT_SCALE_H_
