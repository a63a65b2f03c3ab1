// What the scenarios on variables share.
#ifndef HIPTEST_LANGUAGE_VARIABLES_H_
#define HIPTEST_LANGUAGE_VARIABLES_H_

#include <string.h>

#include "hiptest/common/hiptest.h"
#include "hiptest/language/variable_kernels.h"

static const variable_record INITIAL_VALUES[] = {[INITIALIZED] = INITIAL_RECORD, [BLANK] = {0}};

static inline variable_kind chosen_kind(ht_test *t) {
  return ht_axis_either(t, "value", "given", "zero") ? INITIALIZED : BLANK;
}

static inline void expect_kernel_sees_initial_value(ht_test *t, variable_space space,
                                                    variable_kind kind) {
  ht_buffer *copy = ht_buffer_1d(t, HT_DEVICE, HT_GUARDED, sizeof(variable_record));
  HT_OK(launch_read_variable(space, kind, copy->ptr));
  HT_OK(hipDeviceSynchronize());
  memcpy(copy->model, &INITIAL_VALUES[kind], sizeof(variable_record));
  HT_EXPECT_MODEL(copy);
}

#endif  // HIPTEST_LANGUAGE_VARIABLES_H_
