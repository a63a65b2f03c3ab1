#include <string.h>

#include "hiptest/device/plain.h"

typedef struct {
  int count;
  char bus_ids[2][32];
} sighting;

HT_SCENARIO(tell_visible_devices) {
  ht_subject(t, "hipGetDeviceCount");
  ht_partner *starter = ht_partner_starter(t);
  sighting seen = {0};
  const hipError_t status = HT_STATUS(hipGetDeviceCount(&seen.count), hipSuccess, hipErrorNoDevice);
  HT_EXPECT((status == hipSuccess) == (seen.count > 0), "the count is %d, and the status %d",
            seen.count, (int)status);
  for (int i = 0; i < seen.count && i < 2; i++)
    HT_OK(hipDeviceGetPCIBusId(seen.bus_ids[i], sizeof seen.bus_ids[i], i));
  ht_send(starter, &seen, sizeof seen);
}

// A process sees exactly the devices that HIP_VISIBLE_DEVICES lists, in that order. On CUDA the
// variable is CUDA_VISIBLE_DEVICES.
// Source: HIP's page on environment variables, and parity with CUDA for the order and the empty
// list.
HT_SCENARIO(visible_devices) {
  ht_subject(t, "hipGetDeviceCount,hipDeviceGetPCIBusId");
  static const struct {
    const char *name;
    const char *start;
    int count;
    int devices[2];
  } LISTS[] = {
      {"first", "", 1, {0}},       {"second", "", 1, {1}},
      {"reversed", "", 2, {1, 0}}, {"none", NO_VISIBLE_DEVICE, 0, {0}},
      {"empty", "", 0, {0}},
  };
  const __typeof__(*LISTS) *list = HT_AXIS_ROW(t, "list", LISTS);
  const char *text = list->start;
  sighting due = {.count = list->count}, seen;
  for (int i = 0; i < list->count; i++) {
    text = ht_format(t, "%s%s%s", text, i ? "," : "", ht_visible_name(t, list->devices[i]));
    HT_SETUP(hipDeviceGetPCIBusId(due.bus_ids[i], sizeof due.bus_ids[i],
                                  ht_device(t, list->devices[i])));
  }
  ht_partner *newcomer = HT_START_NEWCOMER(tell_visible_devices, .visible_devices = text);
  ht_receive(newcomer, &seen, sizeof seen);
  ht_partner_finish(newcomer);
  ht_subcase(t, "the list \"%s\"", text);
  HT_EXPECT_EQ(seen.count, due.count);
  for (int i = 0; i < due.count; i++) {
    HT_EXPECT(strcmp(seen.bus_ids[i], due.bus_ids[i]) == 0, "device %d is %s, and should be %s", i,
              seen.bus_ids[i], due.bus_ids[i]);
  }
}

HT_SCENARIO(try_without_device) {
  hipCtx_t context = NULL;
  hipFuncCache_t cache;
  hipSharedMemConfig banks;
  void *memory = NULL;
  HT_STATUS(hipMalloc(&memory, 64), hipErrorNoDevice);
  HT_STATUS(hipSetDevice(0), hipErrorNoDevice, hipErrorInvalidDevice);
  HT_REFUSED(hipInit(0));
  HT_REFUSED(hipDeviceSynchronize());
  HT_REFUSED(launch_add_to_total(1));
  HT_REFUSED(hipDeviceGetCacheConfig(&cache));
  HT_REFUSED(hipDeviceGetSharedMemConfig(&banks));
  HT_REFUSED(hipCtxGetCurrent(&context));
  HT_REFUSED(hipCtxSetCurrent(NULL));
  HT_REFUSED(hipCtxPopCurrent(&context));
  HT_REFUSED(hipCtxGetSharedMemConfig(&banks));
  HT_REFUSED(hipCtxSynchronize());
  HT_REFUSED(hipCtxEnablePeerAccess(NULL, 0));
  HT_REFUSED(hipCtxDisablePeerAccess(NULL));
}

// For some of these functions, that is the only refusal that both runtimes give.

// With no device, whatever needs one is refused, and nothing crashes.
// Source: HIP's list of error codes.
HT_SCENARIO(no_device_refuses) {
  ht_partner_finish(HT_START_NEWCOMER(try_without_device, .visible_devices = NO_VISIBLE_DEVICE));
}
