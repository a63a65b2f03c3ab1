#include "hiptest/reference/tests/testing.h"

// Contexts are deprecated.
#pragma GCC diagnostic ignored "-Wdeprecated-declarations"

static int device_now(void) {
  int device = -1;
  ASSERT_OK(hipGetDevice(&device));
  return device;
}

UNIT_TEST(the_current_device_follows_the_stack_of_contexts) {
  hipCtx_t made;
  ASSERT_OK(hipSetDevice(0));
  ASSERT_OK(hipCtxCreate(&made, 0, 1));
  ASSERT_EQ(device_now(), 1);
  ASSERT_OK(hipCtxDestroy(made));
  ASSERT_EQ(device_now(), 0);
  ASSERT_STATUS(hipCtxPushCurrent(made), hipErrorInvalidContext);
}

static size_t free_bytes(void) {
  size_t available, total;
  ASSERT_OK(hipMemGetInfo(&available, &total));
  return available;
}

UNIT_TEST(a_reset_gives_back_all_of_its_own_devices_memory) {
  void *kept, *lost;
  ASSERT_OK(hipSetDevice(0));
  ASSERT_OK(hipMalloc(&kept, 4096));
  ASSERT_OK(hipSetDevice(1));
  const size_t before = free_bytes();
  for (int i = 0; i < 20; i++) ASSERT_OK(hipMalloc(&lost, 4096));
  ASSERT_OK(hipDeviceReset());
  ASSERT_EQ(free_bytes(), before);
  ASSERT_STATUS(hipFree(lost), hipErrorInvalidValue);
  ASSERT_OK(hipSetDevice(0));
  ASSERT_OK(hipFree(kept));
}
