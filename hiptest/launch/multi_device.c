#include "hiptest/launch/kit/results.h"

enum { MOST_DEVICES = 2, HOLD_MILLISECONDS = 20 };

typedef struct {
  hipLaunchParams kernels[MOST_DEVICES];
  hipFunctionLaunchParams functions[MOST_DEVICES];
  ht_buffer *numbers[MOST_DEVICES];
  unsigned digits[MOST_DEVICES];
  void *arguments[MOST_DEVICES][2];
} launch_list;

// Leaves the entry's device current. Its kernel appends the digit 2 + index.
static void add_entry(ht_test *t, launch_list *list, int index) {
  hipDeviceProp_t device;
  HT_SETUP(hipSetDevice(ht_device(t, index)));
  HT_SETUP(hipGetDeviceProperties(&device, ht_device(t, index)));
  if (!ht_axis_is(t, "call", "ext") && !device.cooperativeMultiDeviceLaunch)
    ht_skip(t, "the device has no cooperative launches across devices");
  const launcher by =
      launcher_of(t, ht_axis_is(t, "call", "module") ? "module" : "kernel", "append_digit");
  hipStream_t stream = ht_stream(t, "created");
  void **arguments = list->arguments[index];
  list->numbers[index] = zeroed_buffer(t, sizeof(unsigned));
  list->digits[index] = 2 + (unsigned)index;
  arguments[0] = &list->numbers[index]->ptr, arguments[1] = &list->digits[index];
  list->kernels[index] =
      (hipLaunchParams){(void *)by.kernel.address, ONE, ONE, arguments, 0, stream};
  list->functions[index] =
      (hipFunctionLaunchParams){by.function, 1, 1, 1, 1, 1, 1, 0, stream, arguments};
}

static hipError_t launch_all(ht_test *t, launch_list *list, int count, unsigned flags) {
  HT_AXIS_VALUES(t, "call", "cooperative", "module", "ext");
  if (ht_axis_is(t, "call", "module"))
    return hipModuleLaunchCooperativeKernelMultiDevice(list->functions, (unsigned)count, flags);
  return ht_axis_is(t, "call", "ext")
             ? hipExtLaunchMultiKernelMultiDevice(list->kernels, count, flags)
             : hipLaunchCooperativeKernelMultiDevice(list->kernels, count, flags);
}

// The last stream is held, with the digit 1 behind its gate. The call may block.

// One call launches a kernel on each of several devices, after the earlier work of all their
// streams.
// Source: CUDA's documentation of cudaLaunchCooperativeKernelMultiDevice.
HT_SCENARIO(multi_device_launch) {
  ht_subject(t, "hip*MultiDevice");
  const int count = (int)ht_axis_number(t, "devices"), last = count - 1;
  launch_list *list = ht_alloc(t, 1, sizeof *list);
  for (int i = 0; i < count; i++) add_entry(t, list, i);
  const launcher plain = launcher_of(t, "kernel", "append_digit");
  hipStream_t held = list->kernels[last].stream;
  ht_gate *gate = ht_gate_hold(t, held, HOLD_MILLISECONDS);
  LAUNCH(&plain, ONE, ONE, ARGUMENTS(&list->numbers[last]->ptr, &(unsigned){1}), .stream = held);
  HT_SETUP(hipSetDevice(ht_device(t, 0)));
  HT_OK(launch_all(t, list, count, 0));
  HT_OK(hipStreamSynchronize(list->kernels[0].stream));
  HT_EXPECT(ht_gate_is_open(gate), "the launch did not wait for all of its streams");
  for (int i = 0; i < count; i++) {
    HT_EXPECT_EQ(number_in(t, list->numbers[i], list->kernels[i].stream),
                 (i == last ? 10 : 0) + list->digits[i]);
  }
}

// A launch on several devices refuses an empty list, unknown flags, one device twice and the null
// stream.
// Source: CUDA's documentation of cudaLaunchCooperativeKernelMultiDevice.
HT_SCENARIO(multi_device_refuses) {
  ht_subject(t, "hip*MultiDevice");
  launch_list *list = ht_alloc(t, 1, sizeof *list);
  add_entry(t, list, 0);
  hipStream_t stream = list->kernels[0].stream;
  HT_REFUSED(launch_all(t, list, 0, 0));
  HT_REFUSED(launch_all(t, list, 1, 0x100));
  list->kernels[1] = list->kernels[0], list->functions[1] = list->functions[0];
  HT_REFUSED(launch_all(t, list, 2, 0));
  list->kernels[0].stream = list->functions[0].hStream = NULL;
  HT_REFUSED(launch_all(t, list, 1, 0));
  list->kernels[0].stream = list->functions[0].hStream = stream;
  HT_OK(launch_all(t, list, 1, 0));
  HT_EXPECT_EQ(number_in(t, list->numbers[0], stream), list->digits[0]);
}
