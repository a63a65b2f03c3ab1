#include <string.h>

#include "hiptest/launch/kit/results.h"

enum { LARGEST_ALIGNMENT = 64 };

// The kernel writes its arguments one after another. It waits behind a gate while they change.
static void expect_echo(ht_test *t, const launcher *by, hipStream_t stream, bool is_held) {
  const program_kernel *kernel = &by->kernel;
  size_t total = 0;
  for (size_t i = 1; i < kernel->parameter_count; i++) total += kernel->sizes[i];
  ht_buffer *out = ht_buffer_1d(t, HT_DEVICE, HT_GUARDED, total);
  ht_random_bytes(t, out->model, total);
  void **arguments = ht_alloc(t, kernel->parameter_count, sizeof *arguments);
  arguments[0] = &out->ptr;
  for (size_t i = 1, offset = 0; i < kernel->parameter_count; offset += kernel->sizes[i++]) {
    char *room = ht_alloc(t, kernel->sizes[i] + LARGEST_ALIGNMENT, 1);
    room += -(uintptr_t)room % LARGEST_ALIGNMENT;
    arguments[i] = memcpy(room, out->model + offset, kernel->sizes[i]);
  }
  ht_gate *gate = is_held ? ht_gate_close(t, stream) : NULL;
  LAUNCH(by, ONE, ONE, arguments, .stream = stream);
  for (size_t i = 1; i < kernel->parameter_count; i++) memset(arguments[i], 0, kernel->sizes[i]);
  if (gate) ht_gate_open(gate);
  HT_OK(hipStreamSynchronize(stream));
  HT_EXPECT_MODEL(out);
}

// A kernel's first launch may wait for the device, so only the second is held.

// A kernel gets every byte of its arguments, as they were at the call.
// Source: HIP's header, on the launch functions.
HT_SCENARIO(launch_arguments) {
  HT_AXIS_VALUES(t, "kind", "scalars", "structs", "many", "large", "overaligned");
  const launcher by = tested_launcher(t, ht_format(t, "echo_%s", ht_axis(t, "kind")));
  if (ht_axis_is(t, "call", "by_ptr")) ht_subject(t, "hipSetupArgument");
  hipStream_t stream = ht_stream(t, "created");
  expect_echo(t, &by, stream, false);
  ht_subcase(t, "behind a gate");
  expect_echo(t, &by, stream, true);
}

// A kernel with no parameters needs no list of arguments.
// Source: HIP's header, on the launch functions.
HT_SCENARIO(launch_without_arguments) {
  const launcher raise = tested_launcher(t, "raise_flag");
  const launcher take = sibling_of(t, &raise, "take_flag");
  ht_buffer *flag = ht_buffer_1d(t, HT_DEVICE, HT_GUARDED, sizeof(unsigned));
  LAUNCH(&take, ONE, ONE, .arguments = ARGUMENTS(&flag->ptr));
  LAUNCH(&raise, ONE, ONE, .arguments = NULL);
  LAUNCH(&take, ONE, ONE, .arguments = ARGUMENTS(&flag->ptr));
  HT_EXPECT_EQ(number_in(t, flag, NULL), 1);
}

// The configurations of hipConfigureCall form a stack, and arguments may be set in any order.
// Source: CUDA's documentation of cudaConfigureCall.
HT_SCENARIO(configured_calls_nest) {
  ht_subject(t, "hipConfigureCall,hipSetupArgument,hipLaunchByPtr");
  const launcher outer = launcher_of(t, "by_ptr", "append_digit");
  const launcher inner = sibling_of(t, &outer, "tally_places");
  ht_buffer *number = zeroed_buffer(t, sizeof(unsigned));
  hipStream_t stream = ht_stream(t, "non_blocking");
  HT_OK(hipConfigureCall(ONE, ONE, 0, stream));
  HT_OK(hipSetupArgument(&(unsigned){7}, sizeof(unsigned), sizeof(void *)));
  expect_whole_grid(t, &inner, ALONG_X(3), ALONG_X(5));
  HT_OK(hipSetupArgument(&number->ptr, sizeof(void *), 0));
  ht_gate_hold(t, stream, 20);
  const launcher plain = launcher_of(t, "kernel", "append_digit");
  LAUNCH(&plain, ONE, ONE, ARGUMENTS(&number->ptr, &(unsigned){1}), .stream = stream);
  HT_OK(hipLaunchByPtr(outer.kernel.address));
  HT_EXPECT_EQ(number_in(t, number, stream), 17);
}
