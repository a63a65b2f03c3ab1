// Which devices there are, and which one a thread uses.
#include "hiptest/device/plain.h"

// The valid ordinals are those from 0 to one below the count of devices. hipSetDevice refuses any
// other.
// Source: HIP's header, on hipGetDeviceCount and hipSetDevice.
HT_SCENARIO(device_count) {
  ht_subject(t, "hipGetDeviceCount");
  int count = 0, warp;
  HT_OK(hipGetDeviceCount(&count));
  HT_EXPECT(count > ht_device(t, 0), "the count is %d", count);
  HT_BLAMING("hipGetDeviceCount",
             HT_OK(hipDeviceGetAttribute(&warp, hipDeviceAttributeWarpSize, count - 1)));
  ht_subject(t, "hipSetDevice,hipGetDeviceCount");
  HT_STATUS(hipSetDevice(count), hipErrorInvalidDevice);
  HT_STATUS(hipSetDevice(-1), hipErrorInvalidDevice);
  HT_EXPECT_EQ(current_device(t), ht_device(t, 0));
}

// The queries of a device refuse the ordinal -1, and the one that equals the count of devices, with
// hipErrorInvalidDevice.
// Source: HIP's header, on hipDeviceGet and the other queries.
HT_SCENARIO(nearest_ordinal_is_refused) {
  int absent = -1, number;
  if (ht_axis_either(t, "ordinal", "above", "below")) HT_SETUP(hipGetDeviceCount(&absent));
  const hipError_t refusal = hipErrorInvalidDevice;
  char text[64];
  HT_STATUS(hipDeviceGet(&number, absent), refusal);
  HT_STATUS(hipDeviceGetAttribute(&number, hipDeviceAttributeWarpSize, absent), refusal);
  HT_STATUS(hipGetDeviceProperties(&(hipDeviceProp_t){0}, absent), refusal);
  HT_STATUS(hipDeviceGetPCIBusId(text, sizeof text, absent), refusal);
  HT_STATUS(hipDeviceGetName(text, sizeof text, absent), refusal);
  HT_STATUS(hipDeviceTotalMem(&(size_t){0}, absent), refusal);
  HT_STATUS(hipDeviceComputeCapability(&number, &(int){0}, absent), refusal);
}

// Only a hipSetDevice that succeeds changes the current device.
// Source: HIP's header, on hipSetDevice.
HT_SCENARIO(current_device_stays) {
  for (int i = 0; i < 2; i++) {
    const int own = ht_device(t, i), other = ht_device(t, 1 - i);
    ht_subcase(t, "device %d", own);
    ht_subject(t, "hipSetDevice,hipGetDevice");
    HT_OK(hipSetDevice(own));
    HT_REFUSED(hipSetDevice(-1));
    HT_EXPECT_EQ(current_device(t), own);
    ht_subject(t, "hipChooseDevice,hipGetDeviceProperties");
    const hipDeviceProp_t wanted = properties_of(t, other);
    HT_OK(hipChooseDevice(&(int){0}, &wanted));
    HT_EXPECT_EQ(current_device(t), own);
    ht_subject(t, "hipDevicePrimaryCtxRetain");
    HT_OK(hipDevicePrimaryCtxRetain(&(hipCtx_t){NULL}, other));
    HT_EXPECT_EQ(current_device(t), own);
    HT_OK(hipDevicePrimaryCtxRelease(other));
  }
}

static void expect_allocates_on(ht_test *t, int device) {
  void *memory = NULL;
  hipPointerAttribute_t attributes = {.device = -1};
  HT_OK(hipMalloc(&memory, 64));
  HT_OK(hipPointerGetAttributes(&attributes, memory));
  HT_EXPECT_EQ(attributes.device, device);
  HT_EXPECT_EQ(current_device(t), device);
  HT_OK(hipFree(memory));
}

static void use_second_device(ht_test *t, size_t index, void *unused) {
  (void)index, (void)unused;
  HT_OK(hipSetDevice(ht_device(t, 1)));
  expect_allocates_on(t, ht_device(t, 1));
}

// Each thread has a current device of its own.
// Source: HIP's header, on hipSetDevice.
HT_SCENARIO(current_device_is_per_thread) {
  ht_subject(t, "hipSetDevice,hipGetDevice");
  ht_threads(t, 1, use_second_device, NULL);
  expect_allocates_on(t, ht_device(t, 0));
}

// With one device, this only shows that the list is accepted.

// A thread that chooses no device gets the first of those that were given to hipSetValidDevices.
// Source: CUDA's documentation of cudaSetValidDevices, which AMD's runtime follows.
HT_NEWCOMER_SCENARIO(valid_devices) {
  ht_subject(t, "hipSetValidDevices");
  const int count = (int)ht_axis_number(t, "devices");
  int last_first[] = {count - 1, 0};
  HT_OK(hipSetValidDevices(last_first, count));
  expect_allocates_on(t, last_first[0]);
}

// Asking about a device, or choosing the current one again, is no work and leaves a capture valid.
// Source: what CUDA and AMD's runtime both do. Frameworks rely on it in every captured operator.
HT_SCENARIO(device_asked_in_capture) {
  ht_subject(t, "hipGetDeviceProperties,hipDeviceGetAttribute");
  hipStream_t stream = ht_stream(t, "created");
  int count = 0;
  HT_SETUP(hipStreamBeginCapture(stream, hipStreamCaptureModeGlobal));
  HT_OK(hipGetDeviceCount(&count));
  HT_OK(hipSetDevice(current_device(t)));
  HT_EXPECT_EQ(properties_of(t, ht_device(t, 0)).warpSize,
               ht_attribute(t, hipDeviceAttributeWarpSize));
  const char *asked = "hipSetDevice,hipGetDevice,hipGetDeviceProperties,hipGetDeviceCount";
  HT_BLAMING(asked, HT_OK(hipGetLastError()));
  hipGraph_t graph = NULL;
  HT_BLAMING(asked, HT_OK(hipStreamEndCapture(stream, &graph)));
  HT_OK(hipGraphDestroy(graph));
}
