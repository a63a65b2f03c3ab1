// printf "can be used just like in host code" (HIP's "Kernel language C++ support"). Its output has
// arrived when the device has been synchronized (CUDA's "Formatted Output").
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "hiptest/common/hiptest.h"
#include "hiptest/common/noise.h"
#include "hiptest/language/output.h"
#include "hiptest/language/print_kernels.h"

#define CASE_NAME(name, ...) #name,
static const char *const CASES[] = {PRINT_CASES(CASE_NAME)};

static const char *printed_by_host(ht_test *t, int which, const print_values *v) {
#define FORMAT(name, ...) ht_format(t, __VA_ARGS__),
  return (const char *const[]){PRINT_CASES(FORMAT)}[which];
}

static int catch_output(ht_test *t) {
  ht_subject(t, "printf");
  const int file = new_output_file(t);
  divert_standard_output(t, file);
  return file;
}

// Two kernels print the same line, so that a line that swallows the next one shows.

// printf in a kernel formats each conversion as the host's does. Its output has arrived when the
// device has been synchronized.
// Source: HIP's "Kernel language C++ support", and CUDA's "Formatted Output" for when it arrives.
HT_SCENARIO(print_format) {
  const int which = (int)(HT_AXIS_ROW(t, "format", CASES) - CASES);
  ht_buffer *buffer = ht_buffer_1d(t, HT_DEVICE, HT_EXACT, sizeof(print_values));
  print_values *values = (print_values *)buffer->model;
  *values = (print_values){'K',      -1234567, 14,    -0x123456789abcdef, -12345.678, 1.5e-300,
                           INFINITY, 0.1F,     "abc", "12345678",         "",         ""};
  for (size_t i = 0; i + 1 < sizeof values->many; i++)
    values->many[i] = (char)('a' + ht_random(t) % 26);
  ht_write_model(buffer);

  const int file = catch_output(t);
  HT_OK(launch_print_case(which, buffer->ptr));
  HT_OK(launch_print_case(which, buffer->ptr));
  HT_OK(hipDeviceSynchronize());
  const char *line = printed_by_host(t, which, values), *actual = text_of_output(t, file);
  const char *expected = ht_format(t, "%s%s", line, line);
  HT_EXPECT(strcmp(actual, expected) == 0, "the host prints\n%sand the device printed\n%s",
            expected, actual);
}

// Each line that a kernel prints with printf arrives once and whole, and those of one thread arrive
// in order.
// Source: HIP's "Kernel language C++ support", and CUDA's "Formatted Output".
HT_SCENARIO(print_threads) {
  enum { THREADS = 70, LINES = 3 };
  const bool diverges = ht_axis_either(t, "threads", "divergent", "together");
  const unsigned blocks = ht_budget_from(t, 2, 8, 32);
  const int file = catch_output(t);
  HT_OK(launch_print_threads(blocks, THREADS, LINES, diverges));
  HT_OK(hipDeviceSynchronize());

  unsigned *printed = ht_alloc(t, blocks * THREADS, sizeof *printed);
  for (const char *rest = text_of_output(t, file); *rest;) {
    const unsigned thread = strtoul(rest + strcspn(rest, " "), NULL, 10);
    HT_EXPECT(thread < blocks * THREADS, "no thread prints \"%.80s\"", rest);
    const unsigned line = printed[thread]++;
    const unsigned long long noise = ht_noise(thread, line);
    const char *expected = ht_format(
        t, diverges && thread % 3 == 0 ? OTHER_THREAD_FORMAT : THREAD_FORMAT, thread, line, noise);
    HT_EXPECT(strncmp(rest, expected, strlen(expected)) == 0,
              "expected\n%sand the device printed\n%.80s", expected, rest);
    rest += strlen(expected);
  }
  for (unsigned thread = 0; thread < blocks * THREADS; thread++)
    HT_EXPECT(printed[thread] == LINES, "thread %u printed %u of its %d lines", thread,
              printed[thread], LINES);
}
