#include "hiptest/device/plain.h"

enum { BYTES = 1 << 20 };

static void *allocate(ht_test *t) {
  void *memory = NULL;
  HT_SETUP(hipMalloc(&memory, BYTES));
  return memory;
}

// Before HIP 6, asking about unknown memory is an error.
static bool is_device_memory(void *memory) {
  hipPointerAttribute_t attributes = {0};
  return hipPointerGetAttributes(&attributes, memory) == hipSuccess &&
         attributes.HT_POINTER_TYPE == hipMemoryTypeDevice;
}

static void expect_memory_goes(ht_test *t) {
  void *memory = allocate(t);
  HT_BLAMING("hipPointerGetAttributes",
             HT_EXPECT(is_device_memory(memory), "the allocation is unknown before the reset"));
  HT_OK(hipDeviceReset());
  HT_EXPECT(!is_device_memory(memory), "the allocation has outlived the reset");
}

static void expect_work_goes(ht_test *t) {
  hipStream_t stream = NULL;
  void *memory = allocate(t);
  HT_SETUP(hipStreamCreate(&stream));
  HT_SETUP(launch_idle(ht_budget_from(t, 1 << 12, 1 << 18, 1 << 20), stream));
  HT_SETUP(hipMemsetAsync(memory, 0, BYTES, stream));
  HT_OK(hipDeviceReset());
  HT_BLAMING("hipDeviceReset", HT_OK(hipStreamQuery(NULL)));
  HT_OK(hipDeviceReset());
}

static void expect_limit_goes(ht_test *t) {
  REQUIRE_STACK_LIMIT(t);
  size_t first = 0, after = 1;
  HT_SETUP(hipDeviceGetLimit(&first, hipLimitStackSize));
  HT_SETUP(hipDeviceSetLimit(hipLimitStackSize, first + 1024));
  HT_OK(hipDeviceReset());
  HT_OK(hipDeviceGetLimit(&after, hipLimitStackSize));
  HT_EXPECT_EQ(after, first);
}

static void expect_other_device_stays(ht_test *t) {
  void *kept = allocate(t);
  HT_SETUP(hipSetDevice(1));
  HT_OK(hipDeviceReset());
  HT_EXPECT_EQ(current_device(t), 1);
  HT_EXPECT(is_device_memory(kept), "the other device has lost its memory");
  HT_SETUP(hipSetDevice(0));
  HT_BLAMING("hipDeviceReset", expect_work_on(t, kept, NULL));
}

// A reset discards the current device's memory, work and stack limit. It spares other devices, and
// leaves a device that works.
// Source: HIP's header, on hipDeviceReset, and parity with CUDA for the limit.
HT_NEWCOMER_SCENARIO(device_reset) {
  static const struct {
    const char *name;
    void (*expect)(ht_test *t);
  } STATES[] = {{"memory", expect_memory_goes},
                {"work", expect_work_goes},
                {"limit", expect_limit_goes},
                {"other_device", expect_other_device_stays}};
  expect_plain_work(t);
  ht_subject(t, "hipDeviceReset");
  HT_AXIS_ROW(t, "of", STATES)->expect(t);
  ht_subcase(t, "afterwards");
  HT_BLAMING("hipDeviceReset", expect_plain_work(t));
}

// A primary context is inactive after its reset, and can be opened again.
// Source: CUDA's documentation of cuDevicePrimaryCtxReset.
HT_NEWCOMER_SCENARIO(primary_context_reset) {
  hipCtx_t primary = NULL;
  unsigned flags;
  int is_active = 1;
  HT_SETUP(hipSetDevice(0));
  expect_plain_work(t);
  ht_subject(t, "hipDevicePrimaryCtxReset,hipDevicePrimaryCtxGetState");
  HT_OK(hipDevicePrimaryCtxReset(0));
  HT_OK(hipDevicePrimaryCtxGetState(0, &flags, &is_active));
  HT_EXPECT_EQ(is_active, 0);
  ht_subject(t, "hipDevicePrimaryCtxRetain,hipDevicePrimaryCtxGetState");
  HT_OK(hipDevicePrimaryCtxRetain(&primary, 0));
  HT_OK(hipDevicePrimaryCtxGetState(0, &flags, &is_active));
  HT_EXPECT_EQ(is_active, 1);
}

HT_SCENARIO(reset_without_device) {
  HT_REFUSED(hipDeviceReset());
  HT_REFUSED(hipDevicePrimaryCtxReset(0));
}

// In a process that sees no device, a reset is refused and nothing crashes.
// Source: HIP's list of error codes.
HT_SCENARIO(reset_refuses) {
  ht_partner_finish(HT_START_NEWCOMER(reset_without_device, .visible_devices = NO_VISIBLE_DEVICE));
}
