// Runs tasks on vectors or complex numbers, on the device and on the host, and checks each element.
#ifndef HIPTEST_LANGUAGE_VALUES_H_
#define HIPTEST_LANGUAGE_VALUES_H_

#include "hiptest/common/scenario.h"
#include "hiptest/language/type_kernels.h"

typedef struct {
  value_task task;
  value_lanes due;
  double tolerance;
  const char *description;
} value_sample;

void expect_values(ht_test *t, const value_sample *samples, size_t count);

// A whole number from `least` to `most`.
double random_whole(ht_test *t, int least, int most);

#endif  // HIPTEST_LANGUAGE_VALUES_H_
