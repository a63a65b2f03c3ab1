#include <math.h>

#include "hiptest/common/hiptest.h"
#include "hiptest/devicelib/device_malloc_kernels.h"

static const char *const OPERATIONS[] = {
    [ADD] = "add", [SUBTRACT] = "subtract", [MULTIPLY] = "multiply", [DIVIDE] = "divide"};

// Of either sign, with a full significand, and so far from the type's limits that no result is
// denormal.
static double random_value(ht_test *t, bool is_double) {
  const uint64_t bits = ht_random(t);
  const double value = ldexp((double)(bits >> 11 | 1ULL << 52), (int)(bits % 16) - 60);
  return (bits & 16 ? -1 : 1) * (is_double ? value : (float)value);
}

// IEEE 754 fixes these results, and hipcc and nvcc round division correctly by default. A double
// is wide enough that rounding it again gives the right float.
static double compute(arithmetic operation, double a, double b) {
  return operation == ADD        ? a + b
         : operation == SUBTRACT ? a - b
         : operation == MULTIPLY ? a * b
                                 : a / b;
}

static void put(ht_buffer *buffer, bool is_double, size_t index, double value) {
  if (is_double) {
    ((double *)buffer->model)[index] = value;
  } else {
    ((float *)buffer->model)[index] = (float)value;
  }
}

// A block from malloc in a kernel keeps its contents until a kernel frees it, which may be a later
// one.
// Source: parity with CUDA, "Dynamic global memory allocation and operations".
HT_SCENARIO(device_malloc) {
  ht_subject(t, "malloc");
  const bool is_double = ht_axis_either(t, "type", "double", "float");
  const arithmetic operation = HT_AXIS_ROW(t, "operation", OPERATIONS) - OPERATIONS;
  const size_t bytes = ARRAY_LENGTH * (is_double ? sizeof(double) : sizeof(float));
  ht_buffer *values = ht_buffer_1d(t, HT_DEVICE, HT_GUARDED, 2 * bytes);
  ht_buffer *results = ht_buffer_1d(t, HT_DEVICE, HT_GUARDED, bytes);
  ht_buffer *blocks = ht_buffer_1d(t, HT_DEVICE, HT_GUARDED, 2 * sizeof(void *));
  for (size_t i = 0; i < ARRAY_LENGTH; i++) {
    const double a = random_value(t, is_double);
    const double b = random_value(t, is_double);
    put(values, is_double, i, a);
    put(values, is_double, ARRAY_LENGTH + i, b);
    put(results, is_double, i, compute(operation, a, b));
  }
  ht_write_model(values);

  HT_OK(launch_allocate(is_double, blocks->ptr, values->ptr, NULL));
  HT_OK(hipDeviceSynchronize());
  HT_OK(launch_combine(is_double, blocks->ptr, operation, results->ptr, NULL));
  HT_OK(hipDeviceSynchronize());

  void *const *addresses = ht_read_payload(blocks);
  HT_EXPECT(addresses[0], "the first malloc of %zu bytes returned null", bytes);
  HT_EXPECT(addresses[1], "the second malloc of %zu bytes returned null", bytes);
  HT_EXPECT_MODEL(results);
}
