// Every fill function as one operation, so that one fault serves them all.
#ifndef HIPTEST_FAULTS_KIT_FILL_H_
#define HIPTEST_FAULTS_KIT_FILL_H_

#include "hiptest/faults/kit/fault.h"

typedef struct {
  int dimensions;
  bool is_async;
  hipStream_t stream;
  char *dst;
  size_t pitch, slice_rows;
  size_t width, height, depth;
  int value;
} ht_fill;

// Whether the fill has bytes, and its first slice lies in one of the scenario's buffers.
bool ht_fill_is_in_buffer(ht_fill fill);

// Sends each fill that a scenario makes to `faulty`.
void ht_hook_fills(hipError_t (*faulty)(ht_fill fill));

// Hands the fill to the runtime, through the function that matches it.
hipError_t ht_issue_fill(ht_fill fill);

// Runs the fill on a bypass, and fires. The fault must have called ht_will_bypass.
hipError_t ht_issue_fill_at_once(ht_fill fill);

// Issues `wrong` and fires, if it differs from `asked` and stays in the allocation.
hipError_t ht_issue_fill_instead(ht_fill asked, ht_fill wrong);

// A whole fault in one row. Where `when` holds of `fill`, `change` alters it. `asked` stays as
// given.
#define HT_WRONG_FILL(...) HT_WRONG_FILL_AS(HT_FAULT, __VA_ARGS__)
#define HT_CATCH_ALL_FILL(...) HT_WRONG_FILL_AS(HT_CATCH_ALL, __VA_ARGS__)
#define HT_WRONG_FILL_AS(DEFINE, name, description, when, change) \
  static hipError_t name(ht_fill asked) {                         \
    ht_fill fill = asked;                                         \
    if (when) (change);                                           \
    return ht_issue_fill_instead(asked, fill);                    \
  }                                                               \
  DEFINE(name, description) {                                     \
    ht_hook_fills(name);                                          \
  }

#endif  // HIPTEST_FAULTS_KIT_FILL_H_
