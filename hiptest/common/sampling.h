// The one method behind every figure: warm up, then sample until the median is stable or the time
// is up. measure.h applies it to device work.
#ifndef HIPTEST_COMMON_SAMPLING_H_
#define HIPTEST_COMMON_SAMPLING_H_

#include "hiptest/common/check.h"
#include "hiptest/common/execution.h"

typedef struct {
  const char *name;
  const char *unit;      // A rate such as "GB/s", or a time such as "us".
  double work;           // For a rate, what one operation does. For a time, its units in a second.
  double limit;          // The hardware's rate, or 0 when it is unknown.
  bool is_device_bound;  // The device alone sets the pace, so two runs agree closely.
  size_t launches;       // At least this many, if the time allows.
  hipError_t (*launch)(const void *argument, hipStream_t stream);
  const void *argument;
} ht_workload;

// For an operation that has finished when `launch` returns, which gets the null stream.
ht_figure ht_measure_on_host(ht_test *t, ht_workload workload);

// Flags the last figure but one if, noise aside, its operation takes `factor` times as long as that
// of the last one.
void ht_flag_cliff(ht_test *t, double factor);

// The host's monotonic clock, in seconds.
double ht_now(void);

// The rest is for other timers.
typedef struct {
  const char *name;
  double budget_seconds;
  double clock_mhz;
  // Returns the seconds that `batch` operations take.
  double (*time)(ht_test *t, const void *context, const ht_workload *workload, size_t batch);
  const void *context;
} ht_timer;

// Adds the figure to the result. One above the limit fails: work was left out, or mistimed.
ht_figure ht_sample(ht_test *t, ht_timer timer, ht_workload workload);

#endif  // HIPTEST_COMMON_SAMPLING_H_
