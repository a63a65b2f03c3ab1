// Two ways to ask the same of a device give the same answer (HIP's header describes each attribute
// by its property).
#include "hiptest/memory/allocation/allocators.h"

static void expect_properties_agree(ht_test *t) {
  hipDeviceProp_t device = {0};
  HT_OK(hipGetDeviceProperties(&device, ht_device(t, 0)));
#define PAIR(attribute, property) {#property, hipDeviceAttribute##attribute, (int)device.property}
  const struct {
    const char *name;
    hipDeviceAttribute_t attribute;
    int property;
  } pairs[] = {
      PAIR(WarpSize, warpSize),
      PAIR(MultiprocessorCount, multiProcessorCount),
      PAIR(MaxThreadsPerBlock, maxThreadsPerBlock),
      PAIR(MaxBlockDimZ, maxThreadsDim[2]),
      PAIR(MaxSharedMemoryPerBlock, sharedMemPerBlock),
  };
  for (size_t i = 0; i < HT_COUNT(pairs); i++) {
    ht_subcase(t, "%s", pairs[i].name);
    int value = -1;
    HT_OK(hipDeviceGetAttribute(&value, pairs[i].attribute, ht_device(t, 0)));
    HT_EXPECT_EQ(value, pairs[i].property);
    HT_EXPECT(value > 0, "it is %d", value);
  }
}

static void expect_link_agrees(ht_test *t) {
  int can_access = -1, is_supported = -2;
  HT_OK(hipDeviceCanAccessPeer(&can_access, ht_device(t, 0), ht_device(t, 1)));
  HT_OK(hipDeviceGetP2PAttribute(&is_supported, hipDevP2PAttrAccessSupported, ht_device(t, 0),
                                 ht_device(t, 1)));
  HT_EXPECT_EQ(is_supported, can_access);
}

HT_SCENARIO(device_attributes_agree) {
  (ht_axis_either(t, "of", "device", "link") ? expect_properties_agree : expect_link_agrees)(t);
  expect_runtime_works(t);
}
