// A family of calls with bad arguments, one target for each.
#ifndef HIPTEST_MEMORY_ALLOCATION_REFUSAL_H_
#define HIPTEST_MEMORY_ALLOCATION_REFUSAL_H_

#include "hiptest/memory/allocation/allocators.h"

// The ordinal of no device.
enum { NO_DEVICE = 9999 };

#define INVALID hipErrorInvalidValue

// Whatever is amiss after a refusal is most likely the work of the call that was refused.
static inline void blame_refused_call(ht_test *t) {
  ht_subject(t, "%s", ht_last_scenario_call());
}

// Checks the call if the axis "call" names it. A name that none has leaves `was_tried` false.
#define REFUSAL(name, call, ...)            \
  if (ht_axis_is(t, "call", #name)) {       \
    HT_STATUS_OF(#call, call, __VA_ARGS__); \
    blame_refused_call(t);                  \
    was_tried = true;                       \
  }

// The same, where no particular status is promised.
#define REFUSED(name, call)                  \
  if (ht_axis_is(t, "call", #name)) {        \
    ht_expect_refusal(HT_HERE, #call, call); \
    blame_refused_call(t);                   \
    was_tried = true;                        \
  }

static inline void finish_refusal(ht_test *t, bool was_tried) {
  if (!was_tried) HT_CANNOT_RUN("unknown call \"%s\"", ht_axis(t, "call"));
  expect_runtime_works(t);
}

#endif  // HIPTEST_MEMORY_ALLOCATION_REFUSAL_H_
