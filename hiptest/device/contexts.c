// The deprecated functions of contexts (HIP's header, and CUDA's documentation of its driver).
#include "hiptest/device/plain.h"

static hipCtx_t current_context(ht_test *t) {
  hipCtx_t context = NULL;
  HT_OK(hipCtxGetCurrent(&context));
  HT_EXPECT(context, "no context is current");
  return context;
}

static void expect_pop_gives(ht_test *t, hipCtx_t expected) {
  hipCtx_t popped = NULL;
  HT_OK(hipCtxPopCurrent(&popped));
  HT_EXPECT_EQ(popped, expected);
}

// On AMD's platform it is the same handle as the primary one.

// A new context goes on top of the thread's stack, and is usable.
// Source: HIP's header, on hipCtxCreate, hipCtxPushCurrent and hipCtxPopCurrent.
HT_SCENARIO(context_stack) {
  ht_subject(t, "hipCtxGetCurrent");
  hipCtx_t first = current_context(t), made = NULL;
  ht_subject(t, "hipCtxCreate,hipCtxGetCurrent");
  HT_OK(hipCtxCreate(&made, 0, ht_device(t, 0)));
  HT_EXPECT_EQ(current_context(t), made);
  ht_subject(t, "hipCtxPopCurrent");
  expect_pop_gives(t, made);
  HT_EXPECT_EQ(current_context(t), first);
  ht_subject(t, "hipCtxPushCurrent,hipCtxGetCurrent");
  HT_OK(hipCtxPushCurrent(made));
  HT_EXPECT_EQ(current_context(t), made);
  HT_OK(hipCtxPushCurrent(made));
  HT_OK(hipCtxPopCurrent(NULL));  // Both runtimes let the result be left out.
  ht_subject(t, "hipCtxSetCurrent,hipCtxGetCurrent");
  HT_OK(hipCtxSetCurrent(first));
  HT_EXPECT_EQ(current_context(t), first);
  HT_OK(hipCtxSetCurrent(made));
  HT_BLAMING("hipCtxCreate,hipCtxSetCurrent", expect_plain_work(t));
  ht_subject(t, "hipCtxDestroy");
  HT_OK(hipCtxDestroy(made));
  HT_EXPECT_EQ(current_context(t), first);
  HT_BLAMING("hipCtxDestroy", expect_plain_work(t));
}

// Contexts of two devices differ on every platform.

// Pushing a context always adds an entry to the thread's stack, and setting one replaces the top
// entry.
// Source: HIP's header, on hipCtxPushCurrent and hipCtxSetCurrent.
HT_SCENARIO(context_stack_of_two_devices) {
  hipCtx_t first = NULL, second = NULL;
  hipDevice_t device = -1;
  HT_OK(hipCtxCreate(&first, 0, ht_device(t, 0)));
  HT_OK(hipCtxCreate(&second, 0, ht_device(t, 1)));
  hipCtx_t contexts[] = {first, second};
  for (int i = 0; i < 2; i++) {
    ht_subcase(t, "device %d", ht_device(t, i));
    ht_subject(t, "hipCtxPushCurrent,hipCtxGetDevice,hipCtxCreate");
    HT_OK(hipCtxPushCurrent(contexts[i]));
    HT_OK(hipCtxGetDevice(&device));
    HT_EXPECT_EQ(device, ht_device(t, i));
    HT_OK(hipCtxPushCurrent(contexts[i]));
    HT_OK(hipCtxPushCurrent(contexts[1 - i]));
    HT_OK(hipCtxSetCurrent(contexts[i]));
    for (int entry = 0; entry < 3; entry++) {
      // The set replaces the top entry, and must leave the two that were pushed below it.
      HT_BLAMING(entry ? "hipCtxPushCurrent,hipCtxSetCurrent" : "hipCtxSetCurrent",
                 expect_pop_gives(t, contexts[i]));
    }
  }
  HT_OK(hipCtxDestroy(second));
  HT_OK(hipCtxDestroy(first));
  HT_OK(hipSetDevice(ht_device(t, 0)));
}

static void expect_device(ht_test *t) {
  ht_subject(t, "hipCtxGetDevice");
  hipDevice_t device = -1;
  HT_OK(hipCtxGetDevice(&device));
  HT_EXPECT_EQ(device, ht_device(t, 0));
}

static void expect_flags(ht_test *t) {
  ht_subject(t, "hipCtxGetFlags,hipSetDeviceFlags");
  unsigned flags = ~0U;
  HT_SETUP(hipSetDeviceFlags(hipDeviceScheduleYield));
  OK_IF_SUPPORTED(hipCtxGetFlags(&flags));
  HT_EXPECT_EQ(flags & hipDeviceScheduleMask, hipDeviceScheduleYield);
}

static void expect_version(ht_test *t) {
  ht_subject(t, "hipCtxGetApiVersion");
  ht_api_version version = 0;
  OK_IF_SUPPORTED(hipCtxGetApiVersion(current_context(t), &version));
  HT_EXPECT(version > 0, "the version is 0");
}

// The runtime holds a reference of its own, so the release ends nothing.
static void expect_primary(ht_test *t) {
  ht_subject(t, "hipDevicePrimaryCtxRetain");
  hipCtx_t primary = NULL;
  unsigned flags;
  int is_active = 0;
  HT_OK(hipDevicePrimaryCtxRetain(&primary, ht_device(t, 0)));
  HT_EXPECT_EQ(primary, current_context(t));
  ht_subject(t, "hipDevicePrimaryCtxRelease,hipDevicePrimaryCtxGetState");
  HT_OK(hipDevicePrimaryCtxRelease(ht_device(t, 0)));
  HT_OK(hipDevicePrimaryCtxGetState(ht_device(t, 0), &flags, &is_active));
  HT_EXPECT_EQ(is_active, 1);
}

// HIP lets a runtime refuse new flags for a context that is in use. They must then stay as they
// are.
static void expect_primary_flags(ht_test *t) {
  ht_subject(t, "hipDevicePrimaryCtxSetFlags,hipDevicePrimaryCtxGetState");
  unsigned before = ~0U, after = ~0U;
  int is_active;
  HT_OK(hipDevicePrimaryCtxGetState(ht_device(t, 0), &before, &is_active));
  const hipError_t status =
      HT_STATUS(hipDevicePrimaryCtxSetFlags(ht_device(t, 0), hipDeviceScheduleYield), hipSuccess,
                hipErrorContextAlreadyInUse);
  HT_OK(hipDevicePrimaryCtxGetState(ht_device(t, 0), &after, &is_active));
  HT_EXPECT_EQ(after & hipDeviceScheduleMask,
               status == hipSuccess ? hipDeviceScheduleYield : before & hipDeviceScheduleMask);
}

// The current context is the device's primary one, and tells its device, flags and version. New
// flags for it are either kept, or refused with no change.
// Source: HIP's header, on the hipCtx and hipDevicePrimaryCtx functions.
HT_SCENARIO(context_tells) {
  static const struct {
    const char *name;
    void (*expect)(ht_test *t);
  } QUESTIONS[] = {{"device", expect_device},
                   {"flags", expect_flags},
                   {"version", expect_version},
                   {"primary", expect_primary},
                   {"primary_flags", expect_primary_flags}};
  HT_AXIS_ROW(t, "its", QUESTIONS)->expect(t);
}

// hipCtxSynchronize returns only once the work in the context's streams is done.
// Source: HIP's header, on hipCtxSynchronize.
HT_SCENARIO(context_waits) {
  ht_subject(t, "hipCtxSynchronize");
  ht_buffer *buffer = ht_buffer_1d(t, HT_DEVICE, HT_GUARDED, 64);
  hipStream_t stream = ht_stream(t, "non_blocking");
  ht_gate *gate = ht_gate_hold(t, stream, 20);
  ht_scribble(t, buffer, stream);
  OK_IF_SUPPORTED(hipCtxSynchronize());
  HT_EXPECT(ht_launches_block(t) || ht_gate_is_open(gate), "the wait returned early");
  HT_EXPECT_MODEL(buffer);
}

// Access between two primary contexts is the access between their devices.
// Source: parity with CUDA's cuCtxEnablePeerAccess.
HT_SCENARIO(context_peer_access) {
  ht_subject(t, "hipCtxEnablePeerAccess");
  const int other = ht_device(t, 1);
  hipCtx_t peer = NULL;
  HT_SETUP(hipDevicePrimaryCtxRetain(&peer, other));
  HT_OK(hipCtxEnablePeerAccess(peer, 0));
  HT_STATUS(hipDeviceEnablePeerAccess(other, 0), hipErrorPeerAccessAlreadyEnabled);
  ht_subject(t, "hipCtxDisablePeerAccess");
  HT_OK(hipCtxDisablePeerAccess(peer));
  HT_STATUS(hipDeviceDisablePeerAccess(other), hipErrorPeerAccessNotEnabled);
  HT_SETUP(hipDevicePrimaryCtxRelease(other));
}

// Choosing a device opens its primary context.
// Source: parity with CUDA's cudaSetDevice, from version 12.
HT_NEWCOMER_SCENARIO(chosen_device_is_active) {
  ht_subject(t, "hipSetDevice,hipDevicePrimaryCtxGetState");
  unsigned flags;
  int is_active = 0;
  HT_OK(hipSetDevice(0));
  HT_OK(hipDevicePrimaryCtxGetState(0, &flags, &is_active));
  HT_EXPECT_EQ(is_active, 1);
}
