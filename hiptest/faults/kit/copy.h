// The 1D, 2D and 3D copies of linear memory as one operation, so that one fault serves them all.
#ifndef HIPTEST_FAULTS_KIT_COPY_H_
#define HIPTEST_FAULTS_KIT_COPY_H_

#include "hiptest/faults/kit/fault.h"
#include "hiptest/faults/kit/pointers.h"

typedef struct {
  char *ptr;
  size_t pitch, slice_rows;
  hipPos position;
} ht_copy_side;

typedef struct {
  int dimensions;
  bool is_async;
  hipStream_t stream;
  ht_copy_side dst, src;
  size_t width, height, depth;
  hipMemcpyKind kind;
} ht_copy;

bool ht_copy_goes(ht_copy copy, ht_residence from, ht_residence to);

// Whether the copy has bytes, and a row at each side's pointer lies in a buffer of the scenario's.
bool ht_copy_is_in_buffers(ht_copy copy);

// Sends each such copy that a scenario makes to `faulty`.
void ht_hook_copies(hipError_t (*faulty)(ht_copy copy));

// Hands the copy to the runtime, through the function that matches it.
hipError_t ht_issue_copy(ht_copy copy);

// Runs the copy on a bypass, and fires. The fault must have called ht_will_bypass.
hipError_t ht_issue_copy_at_once(ht_copy copy);

// Issues `wrong` and fires, if it differs from `asked` and stays in both allocations.
hipError_t ht_issue_copy_instead(ht_copy asked, ht_copy wrong);

// A whole fault in one row. Where `when` holds of `copy`, `change` alters it. `asked` stays as
// given.
#define HT_WRONG_COPY(...) HT_WRONG_COPY_AS(HT_FAULT, __VA_ARGS__)
#define HT_CATCH_ALL_COPY(...) HT_WRONG_COPY_AS(HT_CATCH_ALL, __VA_ARGS__)
#define HT_WRONG_COPY_AS(DEFINE, name, description, when, change) \
  static hipError_t name(ht_copy asked) {                         \
    ht_copy copy = asked;                                         \
    if (when) (change);                                           \
    return ht_issue_copy_instead(asked, copy);                    \
  }                                                               \
  DEFINE(name, description) {                                     \
    ht_hook_copies(name);                                         \
  }

#endif  // HIPTEST_FAULTS_KIT_COPY_H_
