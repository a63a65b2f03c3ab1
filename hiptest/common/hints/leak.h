// The gauges of what a process holds, and the failure of one that keeps rising.
#ifndef HIPTEST_COMMON_HINTS_LEAK_H_
#define HIPTEST_COMMON_HINTS_LEAK_H_

#include <stddef.h>

#include "hiptest/common/check.h"

typedef enum {
  HT_GAUGE_HEAP,
  HT_GAUGE_MAPPED,  // Without the heap.
  HT_GAUGE_DEVICE,
  HT_GAUGE_FILES,
  HT_GAUGE_THREADS,
  HT_GAUGE_COUNT
} ht_gauge;

// The heap and mapped memory read 0 if malloc keeps no count.
ptrdiff_t ht_read_gauge(ht_test *t, ht_gauge gauge);

// Such as "file descriptors".
const char *ht_gauge_unit(ht_gauge gauge);

// Does so many rounds, waits for them, and keeps nothing: it must not call ht_alloc each time.
typedef void ht_repeatable(ht_test *t, void *state, size_t rounds);

typedef struct {
  ht_repeatable *work;
  void *state;
  ht_gauge gauge;
  size_t rounds;  // Over which the gauge rose by `growth`.
  ptrdiff_t growth;
} ht_leak;

// The most rounds that ht_fail_for_leak asks for at once.
enum { HT_MAX_SAMPLE_ROUNDS = 16 };

// A recording leaves out the rounds between these, which are many and alike.
void ht_begin_leak_search(ht_test *t, ht_repeatable *work, void *state);
void ht_end_leak_search(void);

// Fails with the symptom `leak`. A recording first takes a few more rounds, for a program to
// repeat.
__attribute__((noreturn)) HT_PRINTF(3) void ht_fail_for_leak(ht_site site, ht_leak leak,
                                                             const char *format, ...);

#endif  // HIPTEST_COMMON_HINTS_LEAK_H_
