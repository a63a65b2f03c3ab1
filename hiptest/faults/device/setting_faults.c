// Faults of what a thread has set or selected: devices, limits, flags and contexts.
#include "hiptest/faults/kit/call.h"

// hipLimitStackSize, which ROCm 5.2 does not name.
#define STACK_SIZE ((hipLimit_t)0)

static int current_device(void) {
  int device = 0;
  (void)hipGetDevice(&device);
  return device;
}

static size_t limit_of(hipLimit_t limit) {
  size_t value = 0;
  (void)hipDeviceGetLimit(&value, limit);
  return value;
}

HT_INSTEAD(refused_device_selects_first, "A refused hipSetDevice makes device 0 current.",
           hipSetDevice) {
  const hipError_t status = HT_PASS_ON(hipSetDevice);
  if (ht_fires_if(status != hipSuccess && current_device() != 0)) (void)hipSetDevice(0);
  return status;
}

HT_SKIPPED_CALL(stack_limit_only_grows, "hipDeviceSetLimit ignores a smaller stack.",
                hipDeviceSetLimit, limit == STACK_SIZE && value < limit_of(limit), hipSuccess)
HT_WRONG_CALL(heap_limit_reads_stack, "hipDeviceGetLimit gives the stack's size for the heap's.",
              hipDeviceGetLimit, limit == hipLimitMallocHeapSize, limit = STACK_SIZE)
HT_WRONG_CALL(blocking_schedule_becomes_yield,
              "hipSetDeviceFlags takes hipDeviceScheduleBlockingSync for hipDeviceScheduleYield.",
              hipSetDeviceFlags, (flags & hipDeviceScheduleMask) == hipDeviceScheduleBlockingSync,
              flags ^= hipDeviceScheduleBlockingSync | hipDeviceScheduleYield)
HT_SKIPPED_CALL(automatic_schedule_keeps_old_one,
                "hipSetDeviceFlags cannot go back to hipDeviceScheduleAuto.", hipSetDeviceFlags,
                flags == hipDeviceScheduleAuto, hipSuccess)
HT_WRONG_CALL(init_takes_any_flags, "hipInit ignores its flags.", hipInit, flags != 0, flags = 0)
HT_WRONG_CALL(valid_devices_checks_only_first,
              "hipSetValidDevices looks only at the first device of its list.", hipSetValidDevices,
              count > 1, count = 1)
HT_WRONG_STATUS(second_peer_enabling_succeeds, "Enabling peer access again reports success.",
                hipDeviceEnablePeerAccess, status == hipErrorPeerAccessAlreadyEnabled, hipSuccess)

HT_WRONG_RESULT(pop_gives_new_top, "hipCtxPopCurrent gives the context that is now current.",
                hipCtxPopCurrent, context != NULL, hipCtxGetCurrent(context))
HT_SKIPPED_CALL(pop_needs_an_output, "hipCtxPopCurrent refuses a null pointer for its result.",
                hipCtxPopCurrent, !context, hipErrorInvalidValue)

static bool is_current(hipCtx_t context) {
  hipCtx_t current = NULL;
  return context && hipCtxGetCurrent(&current) == hipSuccess && current == context;
}

HT_SKIPPED_CALL(push_of_current_context_is_dropped,
                "hipCtxPushCurrent does not push the context that is current already.",
                hipCtxPushCurrent, is_current(context), hipSuccess)
HT_SKIPPED_CALL(setting_a_context_pushes_it,
                "hipCtxSetCurrent pushes, and does not replace the top of the stack.",
                hipCtxSetCurrent, context && !is_current(context), hipCtxPushCurrent(context))
HT_WRONG_RESULT(context_device_is_always_first, "hipCtxGetDevice always gives device 0.",
                hipCtxGetDevice, *device != 0, *device = 0)
HT_WRONG_CALL(context_is_made_on_first_device, "hipCtxCreate ignores its device.", hipCtxCreate,
              device == 1, device = 0)
HT_WRONG_CALL(primary_context_is_current_devices,
              "hipDevicePrimaryCtxRetain gives the current device's context for either device.",
              hipDevicePrimaryCtxRetain, (device == 0 || device == 1) && device != current_device(),
              device = current_device())
HT_WRONG_RESULT(retaining_primary_context_selects_it,
                "hipDevicePrimaryCtxRetain also makes the context current.",
                hipDevicePrimaryCtxRetain, !is_current(*context), hipCtxSetCurrent(*context))
