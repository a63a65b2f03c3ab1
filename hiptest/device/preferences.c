// A device's limits, flags and hints are kept, and work runs under each.
#include "hiptest/device/plain.h"

static size_t limit_now(ht_test *t, hipLimit_t limit) {
  size_t value = 0;
  HT_OK(hipDeviceGetLimit(&value, limit));
  return value;
}

// The heap's limit can change only before its first use, so this needs a new process.

// The limits of the stack and the heap can each be raised and lowered without changing the other. A
// limit may be rounded up.
// Source: HIP's header, on hipDeviceSetLimit.
HT_NEWCOMER_SCENARIO(device_limits) {
  ht_subject(t, "hipDeviceSetLimit,hipDeviceGetLimit");
  REQUIRE_STACK_LIMIT(t);
  const hipLimit_t limits[] = {hipLimitStackSize, hipLimitMallocHeapSize};
  const size_t steps[] = {256, 2 << 20};
  for (size_t i = 0; i < HT_COUNT(limits); i++) {
    ht_subcase(t, "%s", i ? "the heap" : "the stack");
    const size_t first = limit_now(t, limits[i]), other = limit_now(t, limits[1 - i]);
    const size_t wanted = first + steps[i];
    HT_OK(hipDeviceSetLimit(limits[i], wanted + steps[i]));
    const size_t higher = limit_now(t, limits[i]);
    HT_OK(hipDeviceSetLimit(limits[i], wanted));
    const size_t given = limit_now(t, limits[i]);
    HT_EXPECT(given >= wanted && given <= 2 * wanted, "%zu became %zu", wanted, given);
    HT_EXPECT(given < higher, "it stayed at %zu when it was lowered", higher);
    HT_EXPECT_EQ(limit_now(t, limits[1 - i]), other);
  }
  HT_BLAMING("hipDeviceSetLimit", expect_plain_work(t));
}

// Other flags may be set by themselves.

// Each way to wait that hipSetDeviceFlags sets is kept, even on a device that is in use, and a wait
// still waits.
// Source: HIP's header, on hipSetDeviceFlags.
HT_SCENARIO(device_flags) {
  ht_subject(t, "hipSetDeviceFlags,hipGetDeviceFlags");
  const unsigned schedules[] = {hipDeviceScheduleBlockingSync, hipDeviceScheduleSpin,
                                hipDeviceScheduleYield, hipDeviceScheduleAuto};
  ht_buffer *buffer = ht_buffer_1d(t, HT_DEVICE, HT_GUARDED, 64);
  hipStream_t stream = ht_stream(t, "non_blocking");
  for (size_t i = 0; i < HT_COUNT(schedules); i++) {
    ht_subcase(t, "flags %u", schedules[i]);
    unsigned flags = ~0U;
    HT_OK(hipSetDeviceFlags(schedules[i]));
    HT_OK(hipGetDeviceFlags(&flags));
    HT_EXPECT_EQ(flags & hipDeviceScheduleMask, schedules[i]);
    ht_gate *gate = ht_gate_hold(t, stream, 2);
    ht_scribble(t, buffer, stream);
    HT_OK(hipDeviceSynchronize());
    HT_EXPECT(ht_launches_block(t) || ht_gate_is_open(gate), "the wait returned early");
    HT_EXPECT_MODEL(buffer);
  }
}

// A preference for the cache reads back as it was set, or as no preference on a device with a fixed
// cache. Work runs under each.
// Source: HIP's header, on hipDeviceSetCacheConfig, and CUDA's documentation.
HT_SCENARIO(cache_preference) {
  ht_subject(t, "hip*SetCacheConfig,hip*GetCacheConfig");
  const bool by_device = ht_axis_either(t, "of", "device", "context");
  const hipFuncCache_t all[] = {hipFuncCachePreferShared, hipFuncCachePreferL1,
                                hipFuncCachePreferEqual, hipFuncCachePreferNone};
  for (size_t i = 0; i < HT_COUNT(all); i++) {
    ht_subcase(t, "preference %d", (int)all[i]);
    hipFuncCache_t kept = all[i == 0];
    OK_IF_SUPPORTED((by_device ? hipDeviceSetCacheConfig : hipCtxSetCacheConfig)(all[i]));
    HT_OK((by_device ? hipDeviceGetCacheConfig : hipCtxGetCacheConfig)(&kept));
    HT_EXPECT(kept == all[i] || kept == hipFuncCachePreferNone, "it reads %d", (int)kept);
    HT_BLAMING("hip*SetCacheConfig", expect_plain_work(t));
  }
}

// A width for the banks of shared memory reads back as it was set, or as four bytes or the default
// on a device with fixed banks. Work runs under each.
// Source: HIP's header, on hipDeviceSetSharedMemConfig, and CUDA's documentation.
HT_SCENARIO(bank_preference) {
  ht_subject(t, "hip*SetSharedMemConfig,hip*GetSharedMemConfig");
  const bool by_device = ht_axis_either(t, "of", "device", "context");
  const hipSharedMemConfig all[] = {hipSharedMemBankSizeEightByte, hipSharedMemBankSizeFourByte,
                                    hipSharedMemBankSizeDefault};
  for (size_t i = 0; i < HT_COUNT(all); i++) {
    ht_subcase(t, "preference %d", (int)all[i]);
    hipSharedMemConfig kept = (hipSharedMemConfig)-1;
    OK_IF_SUPPORTED((by_device ? hipDeviceSetSharedMemConfig : hipCtxSetSharedMemConfig)(all[i]));
    HT_OK((by_device ? hipDeviceGetSharedMemConfig : hipCtxGetSharedMemConfig)(&kept));
    HT_EXPECT(kept == all[i] || kept == hipSharedMemBankSizeFourByte ||
                  kept == hipSharedMemBankSizeDefault,
              "it reads %d", (int)kept);
    HT_BLAMING("hip*SetSharedMemConfig", expect_plain_work(t));
  }
}

// These only tell a profiler what to record, and AMD's runtime declines them (HIP's header).

// Starting and stopping the profiler either succeeds or is not supported, and work runs as before.
// Source: HIP's header, on hipProfilerStart and hipProfilerStop.
HT_SCENARIO(profiler_changes_nothing) {
  HT_STATUS(hipProfilerStart(), hipSuccess, hipErrorNotSupported);
  HT_BLAMING("hipProfilerStart", expect_plain_work(t));
  HT_STATUS(hipProfilerStop(), hipSuccess, hipErrorNotSupported);
  HT_BLAMING("hipProfilerStop", expect_plain_work(t));
}
