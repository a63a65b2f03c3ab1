// A bad argument is refused, and changes neither the current device, its context nor its flags.
// Each status is in HIP's header, or is one that CUDA or AMD's runtime gives where the other does
// not.
#include "hiptest/device/plain.h"
#include "hiptest/memory/allocation/refusal.h"

#define NO_STATUS ((hipError_t)2000)
#define DECLINED hipErrorNotSupported
enum { NO_PREFERENCE = 7 };

static void expect_refusal(ht_test *t, bool (*try_call)(ht_test *t)) {
  unsigned flags = 0, flags_after = ~0U;
  hipCtx_t context = NULL, context_after = NULL;
  HT_SETUP(hipGetDeviceFlags(&flags));
  HT_SETUP(hipCtxGetCurrent(&context));
  finish_refusal(t, try_call(t));
  HT_SETUP(hipGetDeviceFlags(&flags_after));
  HT_SETUP(hipCtxGetCurrent(&context_after));
  ht_subject(t, "hipSetDeviceFlags,hipDevicePrimaryCtxSetFlags");
  HT_EXPECT_EQ(flags_after, flags);
  ht_subject(t, "hipCtxCreate,hipCtxPushCurrent,hipCtxDestroy,hipSetValidDevices");
  HT_EXPECT_EQ(context_after, context);
  HT_EXPECT_EQ(current_device(t), ht_device(t, 0));
}

static bool try_query(ht_test *t) {
  const int own = ht_device(t, 0);
  int number, other;
  uint32_t type, hops;
  size_t size;
  char text[64];
  const char *name;
  hipUUID uuid;
  bool was_tried = false;
  REFUSAL(init_flags, hipInit(~0U), INVALID)
  REFUSAL(count_null, hipGetDeviceCount(NULL), INVALID)
  REFUSAL(runtime_version_null, hipRuntimeGetVersion(NULL), INVALID)
  REFUSAL(driver_version_null, hipDriverGetVersion(NULL), INVALID)
  REFUSAL(handle_of_no_device, hipDeviceGet(&number, NO_DEVICE), hipErrorInvalidDevice)
  REFUSAL(name_of_no_device, hipDeviceGetName(text, sizeof text, NO_DEVICE), hipErrorInvalidDevice)
  REFUSAL(uuid_of_no_device, hipDeviceGetUuid(&uuid, NO_DEVICE), hipErrorInvalidDevice)
  REFUSAL(memory_of_no_device, hipDeviceTotalMem(&size, NO_DEVICE), hipErrorInvalidDevice)
  REFUSAL(capability_of_no_device, hipDeviceComputeCapability(&number, &other, NO_DEVICE),
          hipErrorInvalidDevice)
  REFUSAL(bus_id_of_no_device, hipDeviceGetPCIBusId(text, sizeof text, NO_DEVICE),
          hipErrorInvalidDevice)
  REFUSAL(unknown_bus_id, hipDeviceGetByPCIBusId(&number, "fffe:fe:1e.6"), hipErrorInvalidDevice,
          INVALID)
  REFUSAL(unknown_attribute, hipDeviceGetAttribute(&number, (hipDeviceAttribute_t)9000, own),
          INVALID)
  REFUSAL(properties_null, hipGetDeviceProperties(NULL, own), INVALID)
  REFUSAL(choose_null, hipChooseDevice(&number, NULL), INVALID)
  REFUSAL(link_to_itself, hipExtGetLinkTypeAndHopCount(own, own, &type, &hops), INVALID)
  REFUSAL(name_of_no_status, hipDrvGetErrorName(NO_STATUS, &name), INVALID)
  REFUSAL(text_of_no_status, hipDrvGetErrorString(NO_STATUS, &name), INVALID)
  return was_tried;
}

// A query refuses a null result, an absent device or an unknown value, and changes nothing.
// Source: HIP's header, or else the status that CUDA or AMD's runtime gives.
HT_SCENARIO(device_query_refuses) {
  expect_refusal(t, try_query);
}

static bool try_preference(ht_test *t) {
  bool was_tried = false;
  REFUSAL(two_schedules, hipSetDeviceFlags(hipDeviceScheduleSpin | hipDeviceScheduleYield), INVALID)
  REFUSAL(unknown_flag, hipSetDeviceFlags(1U << 20), INVALID)
  REFUSAL(flags_null, hipGetDeviceFlags(NULL), INVALID)
  REFUSAL(unknown_cache, hipDeviceSetCacheConfig((hipFuncCache_t)NO_PREFERENCE), INVALID, DECLINED)
  REFUSAL(unknown_banks, hipDeviceSetSharedMemConfig((hipSharedMemConfig)NO_PREFERENCE), INVALID)
  REFUSAL(valid_no_device, hipSetValidDevices(&(int){NO_DEVICE}, 1), hipErrorInvalidDevice)
  // With one device, the list is also too long.
  REFUSAL(valid_second_no_device, hipSetValidDevices((int[]){ht_device(t, 0), NO_DEVICE}, 2),
          hipErrorInvalidDevice, INVALID)
  REFUSAL(valid_null, hipSetValidDevices(NULL, 1), INVALID)
  return was_tried;
}

// Unknown flags, unknown preferences and bad lists of devices are refused, and change nothing.
// Source: HIP's header, or else the status that CUDA or AMD's runtime gives.
HT_SCENARIO(device_preference_refuses) {
  expect_refusal(t, try_preference);
}

static bool try_context(ht_test *t) {
  hipCtx_t context = NULL;
  unsigned flags;
  int is_active;
  bool was_tried = false;
  REFUSAL(create_on_no_device, hipCtxCreate(&context, 0, NO_DEVICE), hipErrorInvalidDevice, INVALID)
  REFUSAL(destroy_null, hipCtxDestroy(NULL), INVALID, hipErrorInvalidContext)
  REFUSAL(push_null, hipCtxPushCurrent(NULL), INVALID, hipErrorInvalidContext)
  REFUSAL(device_null, hipCtxGetDevice(NULL), INVALID)
  REFUSAL(flags_null, hipCtxGetFlags(NULL), INVALID, DECLINED)
  REFUSAL(version_null, hipCtxGetApiVersion(NULL, NULL), INVALID, DECLINED)
  REFUSAL(cache_null, hipCtxGetCacheConfig(NULL), INVALID, DECLINED)
  REFUSAL(unknown_cache, hipCtxSetCacheConfig((hipFuncCache_t)NO_PREFERENCE), INVALID, DECLINED)
  REFUSAL(unknown_banks, hipCtxSetSharedMemConfig((hipSharedMemConfig)NO_PREFERENCE), INVALID,
          DECLINED)
  REFUSAL(retain_no_device, hipDevicePrimaryCtxRetain(&context, NO_DEVICE), hipErrorInvalidDevice)
  REFUSAL(release_no_device, hipDevicePrimaryCtxRelease(NO_DEVICE), hipErrorInvalidDevice)
  REFUSAL(state_of_no_device, hipDevicePrimaryCtxGetState(NO_DEVICE, &flags, &is_active),
          hipErrorInvalidDevice)
  REFUSAL(flags_of_no_device, hipDevicePrimaryCtxSetFlags(NO_DEVICE, 0), hipErrorInvalidDevice)
  return was_tried;
}

// The functions of contexts refuse a null pointer, an absent device or an unknown value, and leave
// the current context as it was.
// Source: HIP's header, or else the status that CUDA or AMD's runtime gives.
HT_SCENARIO(context_refuses) {
  expect_refusal(t, try_context);
}
