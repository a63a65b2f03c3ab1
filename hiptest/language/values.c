#include "hiptest/language/values.h"

#include <math.h>

#include "hiptest/common/hiptest.h"

static const char *text_of(ht_test *t, value_lanes lanes) {
  const double *e = lanes.elements;
  return ht_format(t, "(%.17g, %.17g, %.17g, %.17g)", e[0], e[1], e[2], e[3]);
}

static void expect_sample(ht_test *t, const value_sample *sample, value_lanes actual,
                          const char *side) {
  for (size_t i = 0; i < HT_COUNT(actual.elements); i++) {
    HT_EXPECT(fabs(actual.elements[i] - sample->due.elements[i]) <= sample->tolerance,
              "%s on the %s, of %s and %s\n  expected %s\n  actual   %s", sample->description, side,
              text_of(t, sample->task.a), text_of(t, sample->task.b), text_of(t, sample->due),
              text_of(t, actual));
  }
}

void expect_values(ht_test *t, const value_sample *samples, size_t count) {
  ht_buffer *tasks = ht_buffer_1d(t, HT_DEVICE, HT_GUARDED, count * sizeof(value_task));
  ht_buffer *output = ht_buffer_1d(t, HT_DEVICE, HT_GUARDED, count * sizeof(value_lanes));
  for (size_t i = 0; i < count; i++) ((value_task *)tasks->model)[i] = samples[i].task;
  ht_write_model(tasks);
  HT_OK(launch_compute(tasks->ptr, output->ptr, count));
  HT_OK(hipDeviceSynchronize());
  const value_lanes *results = ht_read_payload(output);
  for (size_t i = 0; i < count; i++) {
    expect_sample(t, &samples[i], results[i], "device");
    expect_sample(t, &samples[i], compute_on_host(&samples[i].task), "host");
  }
}

double random_whole(ht_test *t, int least, int most) {
  return least + (double)(ht_random(t) % (unsigned)(most - least + 1));
}
