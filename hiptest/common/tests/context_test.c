// Axes, needs, clean-up, and the state that the next scenario finds.
#include <stdlib.h>
#include <string.h>

#include "hiptest/common/core/context.h"
#include "hiptest/common/tests/trial.h"

__attribute__((constructor)) static void two_devices_without_images(void) {
  setenv("HIPTEST_REFERENCE_DEVICES", "2", 1);
  setenv("HIPTEST_REFERENCE_IMAGES", "0", 1);
  unsetenv("HIP_VISIBLE_DEVICES");
}

static const ht_request BOTH_DEVICES = {
    .needs = "device-count-2", .devices = {0, 1}, .device_count = 2};

static void read_width(ht_test *t) {
  HT_EXPECT_EQ(ht_axis_number(t, "w"), 3);
}

UNIT_TEST(axes) {
  ASSERT_PASSES(run_request(read_width, (ht_request){.axes = "w=3"}));
  ASSERT_CANNOT_RUN(run_request(read_width, (ht_request){.axes = "w=3,h=4"}),
                    "never read the axis \"h\"");
  ASSERT_CANNOT_RUN(run_request(read_width, (ht_request){.axes = "h=4"}),
                    "the axis \"w\", which the target does not have");
  ASSERT_CANNOT_RUN(run_request(read_width, (ht_request){.axes = "w=-3"}), "not a whole number");
  ASSERT_CANNOT_RUN(run_request(read_width, (ht_request){.axes = "w"}), "has no value");
}

static void trivial(ht_test *t) {
  HT_EXPECT_MODEL(ht_buffer_1d(t, HT_DEVICE, HT_GUARDED, 8));
}

static void branch_on_way(ht_test *t) {
  HT_OK(ht_axis_is(t, "way", "up") ? hipDeviceSynchronize() : hipStreamSynchronize(NULL));
  trivial(t);
  ht_stream(t, "created");
}

UNIT_TEST(value_that_falls_into_an_else) {
  ASSERT_PASSES(run_request(branch_on_way, (ht_request){.axes = "way=up"}));
  ASSERT_CANNOT_RUN(run_request(branch_on_way, (ht_request){.axes = "way=created"}),
                    "does not know the value \"created\" of the axis \"way\"");

  ht_outcome lenient;
  ht_run(branch_on_way, false,
         &(ht_request){.axes = "way=down", .needs = "device-count-1", .device_count = 1}, &lenient);
  ASSERT_PASSES(&lenient);
}

static void name_every_value(ht_test *t) {
  HT_AXIS_VALUES(t, "size", "small", "medium", "large");
  ht_stream(t, ht_axis(t, "stream"));
  HT_EXPECT(!ht_axis_either(t, "way", "up", "down"), "the way is up");
}

UNIT_TEST(named_values) {
  ASSERT_PASSES(
      run_request(name_every_value, (ht_request){.axes = "size=large,stream=null,way=down"}));
  ASSERT_CHECK_FAILS(
      run_request(name_every_value, (ht_request){.axes = "size=small,stream=null,way=up"}),
      "the way is up");
  ASSERT_CANNOT_RUN(
      run_request(name_every_value, (ht_request){.axes = "size=huge,stream=null,way=down"}),
      "unknown size \"huge\". The scenario knows: small, medium, large");
  ASSERT_CANNOT_RUN(
      run_request(name_every_value, (ht_request){.axes = "size=large,stream=null,way=left"}),
      "unknown way \"left\". The scenario knows: up, down");
}

CANNOT_RUN(unknown_stream, "unknown stream kind \"fast\"") {
  ht_stream(t, "fast");
}

UNIT_TEST(missing_need_is_a_skip) {
  const ht_outcome *outcome =
      run_request(trivial, (ht_request){.needs = "device-count-1,image-support"});
  ASSERT_SKIPS(outcome, "device 0 has no image support");
  ASSERT_TEXT(outcome->missing_need, "image-support");
  outcome = run_request(trivial, (ht_request){.needs = "device-count-2"});
  ASSERT_SKIPS(outcome, "needs two devices");
  ASSERT_TEXT(outcome->missing_need, "device-count-2");
  ASSERT_PASSES(run_request(trivial, (ht_request){.needs = "device-count-1,managed-memory",
                                                  .attributes = "min_hip=99.0"}));
}

UNIT_TEST(an_attribute_is_found_by_its_whole_name) {
  static const char *const CASES[][2] = {{"size", "1"}, {"size_max", "2.5"}, {"max", "3"},
                                         {"siz", ""},   {"empty", ""},       {"bare", ""}};
  for (size_t i = 0; i < HT_COUNT(CASES); i++) {
    const ht_family_attribute found =
        ht_find_attribute("size_max=2.5,empty=,size=1,max=3,bare", CASES[i][0]);
    ASSERT_TEXT(found.text, CASES[i][1]);
  }
  ASSERT_EQ(ht_find_attribute(NULL, "size").text[0], '\0');
}

UNIT_TEST(no_device_is_a_failure) {
  ht_outcome outcome;
  ht_run(trivial, true, &(ht_request){.needs = "device-count-1"}, &outcome);
  ASSERT_CANNOT_RUN(&outcome, "there is no device");
}

UNIT_TEST(empty_family_fails) {
  ht_outcome outcome;
  ht_run_from_table(NULL, NULL, true, &(ht_request){.scenario = "absent"}, &outcome);
  ASSERT_CANNOT_RUN(&outcome, "the family has no HT_SCENARIO(absent)");
}

static void count_devices(ht_test *t) {
  int count;
  HT_OK(hipGetDeviceCount(&count));
}

static size_t free_memory(void) {
  size_t free_bytes, total;
  ASSERT_EQ(ht_direct_hipMemGetInfo(&free_bytes, &total), hipSuccess);
  return free_bytes;
}

static void leak(ht_test *t) {
  void *memory;
  hipStream_t stream;
  HT_OK(hipMalloc(&memory, 1 << 20));
  HT_OK(hipStreamCreate(&stream));
  HT_OK(hipStreamBeginCapture(stream, hipStreamCaptureModeGlobal));
}

static void fail_holding_everything(ht_test *t) {
  ht_gate_close(t, ht_stream(t, "non_blocking"));
  ht_buffer_1d(t, HT_DEVICE, HT_GUARDED, 1 << 20);
  leak(t);
  HT_EXPECT(!t, "the real cause");
}

UNIT_TEST(leaks_fail_and_are_released) {
  ASSERT_PASSES(run(trivial));
  const size_t before = free_memory();
  ASSERT_CANNOT_RUN(run(leak),
                    "leaked:\n  a capture from hipStreamBeginCapture\n  a stream from "
                    "hipStreamCreate\n  device memory from hipMalloc");
  ASSERT_EQ(free_memory(), before);
  const ht_outcome *outcome = run(fail_holding_everything);
  ASSERT_CHECK_FAILS(outcome, "the real cause");
  ASSERT(outcome->reusable);
  ASSERT_EQ(free_memory(), before);
}

// The pool keeps what it reserves, so the device's free memory shows whether it was destroyed.
static void *allocate_in_owned_pool(ht_test *t) {
  const hipMemPoolProps properties = {.allocType = hipMemAllocationTypePinned,
                                      .location = {hipMemLocationTypeDevice, 0}};
  hipMemPool_t pool;
  HT_OK(hipMemPoolCreate(&pool, &properties));
  ht_own_pool(t, pool);
  HT_OK(hipMemPoolSetAttribute(pool, hipMemPoolAttrReleaseThreshold, &(uint64_t){UINT64_MAX}));
  void *block;
  HT_OK(hipMallocFromPoolAsync(&block, 4096, pool, NULL));
  return block;
}

static void free_block_of_pool(ht_test *t) {
  const size_t before = free_memory();
  HT_OK(hipFree(allocate_in_owned_pool(t)));
  HT_EXPECT(free_memory() < before, "the pool kept nothing");
}

static void leave_block_in_pool(ht_test *t) {
  allocate_in_owned_pool(t);
}

UNIT_TEST(owned_pool_is_destroyed_and_its_blocks_can_leak) {
  ASSERT_PASSES(run(trivial));
  const size_t before = free_memory();
  ASSERT_PASSES(run(free_block_of_pool));
  ASSERT_EQ(free_memory(), before);
  const ht_outcome *outcome = run(leave_block_in_pool);
  ASSERT(strcmp(outcome->message,
                "the scenario leaked:\n  device memory from hipMallocFromPoolAsync") == 0);
  ASSERT(outcome->reusable);
  ASSERT_EQ(free_memory(), before);
}

static void reset_device(ht_test *t) {
  HT_OK(hipDeviceReset());
}

static void reset_primary_context(ht_test *t) {
  HT_OK(hipDevicePrimaryCtxReset(0));
}

UNIT_TEST(only_a_disruptive_newcomer_resets) {
  void *kept;
  ASSERT_EQ(ht_direct_hipMalloc(&kept, 64), hipSuccess);
  const char *const needs[] = {"device-count-1", "device-count-1,disruptive",
                               "device-count-1,newcomer"};
  for (size_t i = 0; i < HT_COUNT(needs); i++) {
    const ht_request request = {.needs = needs[i]};
    ASSERT_CANNOT_RUN(run_request(reset_device, request), "may reset a device");
    ASSERT_CANNOT_RUN(run_request(reset_primary_context, request), "may reset a device");
  }
  ASSERT_EQ(ht_direct_hipFree(kept), hipSuccess);
}

static void change_preferences(ht_test *t) {
  unsigned flags = ~0U;
  hipFuncCache_t cache = hipFuncCachePreferShared;
  HT_OK(hipGetDeviceFlags(&flags));
  HT_OK(hipDeviceGetCacheConfig(&cache));
  HT_EXPECT_EQ(flags, hipDeviceScheduleAuto);
  HT_EXPECT_EQ(cache, hipFuncCachePreferNone);
  HT_OK(hipSetDeviceFlags(hipDeviceScheduleYield));
  HT_OK(hipDeviceSetCacheConfig(hipFuncCachePreferL1));
}

UNIT_TEST(preferences_are_restored) {
  ASSERT(run(change_preferences)->reusable);
  ASSERT_PASSES(run(change_preferences));
}

CANNOT_RUN(default_pool_cannot_be_owned, "no such pool") {
  hipMemPool_t pool;
  HT_OK(hipDeviceGetDefaultMemPool(&pool, 0));
  ht_own_pool(t, pool);
}

static void disturb(ht_test *t) {
  hipMemPool_t pool;
  HT_OK(hipDeviceGetDefaultMemPool(&pool, 0));
  HT_OK(hipMemPoolSetAttribute(pool, hipMemPoolAttrReleaseThreshold, &(uint64_t){UINT64_MAX}));
  HT_OK(hipDeviceEnablePeerAccess(1, 0));
  HT_OK(hipThreadExchangeStreamCaptureMode(&(hipStreamCaptureMode){hipStreamCaptureModeRelaxed}));
  HT_OK(hipSetDevice(1));
  HT_REFUSED(hipSetDevice(99));
}

static void expect_fresh(ht_test *t) {
  HT_OK(hipPeekAtLastError());
  int device;
  HT_OK(hipGetDevice(&device));
  HT_EXPECT_EQ(device, 0);
  hipStreamCaptureMode mode = hipStreamCaptureModeGlobal;
  HT_OK(hipThreadExchangeStreamCaptureMode(&mode));
  HT_EXPECT_EQ(mode, hipStreamCaptureModeGlobal);
  HT_STATUS(hipDeviceDisablePeerAccess(1), hipErrorPeerAccessNotEnabled);
  hipMemPool_t pool;
  uint64_t threshold;
  HT_OK(hipDeviceGetMemPool(&pool, 0));
  HT_OK(hipMemPoolGetAttribute(pool, hipMemPoolAttrReleaseThreshold, &threshold));
  HT_EXPECT_EQ(threshold, 0);
}

UNIT_TEST(state_is_restored) {
  const ht_outcome *outcome = run_request(disturb, BOTH_DEVICES);
  ASSERT_PASSES(outcome);
  ASSERT(outcome->reusable);
  ASSERT_PASSES(run_request(expect_fresh, BOTH_DEVICES));
}

static void set_heap_limit(ht_test *t) {
  HT_OK(hipDeviceSetLimit(hipLimitMallocHeapSize, 1 << 20));
  trivial(t);
}

UNIT_TEST(lasting_change_retires_the_process) {
  const ht_outcome *outcome = run(set_heap_limit);
  ASSERT_PASSES(outcome);
  ASSERT(!outcome->reusable);
}

static hipError_t poisoned(void) {
  return hipErrorIllegalAddress;
}

static void poison(ht_test *t) {
  trivial(t);
  ht_runtime.on_hipDeviceSynchronize = poisoned;
}

UNIT_TEST(poisoned_context_fails_and_retires_the_process) {
  const ht_api_table whole = ht_runtime;
  const ht_outcome *outcome = run(poison);
  ht_runtime = whole;
  ASSERT_CANNOT_RUN(outcome, "hipDeviceSynchronize returned hipErrorIllegalAddress");
  ASSERT(!outcome->reusable);
}

static void use_buffer(ht_test *t) {
  ht_buffer *buffer = ht_buffer_1d(t, HT_DEVICE, HT_GUARDED, 8);
  count_devices(t);
  HT_EXPECT_MODEL(buffer);
}

static hipError_t broken_copy(void *dst, const void *src, size_t size, hipMemcpyKind kind,
                              hipStream_t stream) {
  (void)dst, (void)src, (void)size, (void)kind, (void)stream;
  return hipErrorUnknown;
}

UNIT_TEST(harness_calls_are_neither_hooked_nor_recorded) {
  ht_hooks.on_hipMemcpyAsync = broken_copy;
  const ht_outcome *outcome = run(use_buffer);
  ht_hooks = (ht_api_table){0};
  ASSERT_PASSES(outcome);
  ASSERT_TEXT(outcome->calls, "hipGetDeviceCount");
}
