// A bad argument to a device function, or a launch that no device can run, is refused and changes
// nothing. Each status is in HIP's header, or is one that CUDA and AMD's runtime give.
#include "hiptest/memory/allocation/refusal.h"
#include "hiptest/support/kernels.h"

#define NO_LIMIT ((hipLimit_t)0xff)

// An unknown device or limit, a null result and a launch with no threads are refused, and change
// nothing.
// Source: HIP's header, or else the status that CUDA or AMD's runtime gives.
HT_SCENARIO(device_refuses) {
  const int own = ht_device(t, 0);
  ht_buffer *cell = ht_buffer_1d(t, HT_DEVICE, HT_GUARDED, sizeof(unsigned));
  void *arguments[] = {&cell->ptr, &(unsigned){1}};
  const dim3 one = {1, 1, 1}, none = {0, 1, 1};
  hipDeviceProp_t properties;
  size_t size;
  int value;
  bool was_tried = false;

  REFUSAL(set_no_device, hipSetDevice(NO_DEVICE), hipErrorInvalidDevice)
  REFUSAL(get_null, hipGetDevice(NULL), INVALID)
  REFUSAL(attribute_of_no_device,
          hipDeviceGetAttribute(&value, hipDeviceAttributeWarpSize, NO_DEVICE),
          hipErrorInvalidDevice)
  REFUSAL(properties_of_no_device, hipGetDeviceProperties(&properties, NO_DEVICE),
          hipErrorInvalidDevice)
  REFUSAL(link_to_no_device,
          hipDeviceGetP2PAttribute(&value, hipDevP2PAttrAccessSupported, own, NO_DEVICE),
          hipErrorInvalidDevice)
  REFUSAL(get_unknown_limit, hipDeviceGetLimit(&size, NO_LIMIT), hipErrorUnsupportedLimit, INVALID)
  REFUSAL(set_unknown_limit, hipDeviceSetLimit(NO_LIMIT, 1024), hipErrorUnsupportedLimit, INVALID)
  REFUSAL(launch_no_threads,
          hipLaunchKernel(ht_append_digit_kernel(), one, none, arguments, 0, NULL),
          hipErrorInvalidConfiguration, INVALID)

  finish_refusal(t, was_tried);
  HT_EXPECT_MODEL(cell);
  ht_subject(t, "hipSetDevice,hipGetDevice");
  int current = NO_DEVICE;
  HT_OK(hipGetDevice(&current));
  HT_EXPECT_EQ(current, own);
}
