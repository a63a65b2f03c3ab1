#include <string.h>
#include <strings.h>

#include "hiptest/device/plain.h"

static void expect_handle(ht_test *t, int own, const hipDeviceProp_t *device) {
  ht_subject(t, "hipDeviceGet");
  hipDevice_t handle = -1;
  HT_OK(hipDeviceGet(&handle, own));
  HT_EXPECT_EQ(handle, own);
  ht_subject(t, "hipDeviceComputeCapability");
  int major = -1, minor = -1;
  HT_OK(hipDeviceComputeCapability(&major, &minor, handle));
  HT_EXPECT_EQ(major, device->major);
  HT_EXPECT_EQ(minor, device->minor);
}

static void expect_name(ht_test *t, int own, const hipDeviceProp_t *device) {
  ht_subject(t, "hipDeviceGetName");
  char name[sizeof device->name];
  const size_t rooms[] = {sizeof name, strlen(device->name) + 1};
  for (size_t i = 0; i < HT_COUNT(rooms); i++) {
    memset(name, '#', sizeof name);
    HT_OK(hipDeviceGetName(name, (int)rooms[i], own));
    HT_EXPECT_BYTES(name, device->name, strlen(device->name) + 1);
  }
}

// Only AMD's runtime says that a name which was cut ends with a zero.
static void expect_short_name(ht_test *t, int own, const hipDeviceProp_t *device) {
  ht_subject(t, "hipDeviceGetName");
  for (size_t room = 1; room <= strlen(device->name) + 1; room++) {
    ht_subcase(t, "room for %zu", room);
    char name[sizeof device->name + 1];
    memset(name, '#', sizeof name);
    HT_OK(hipDeviceGetName(name, (int)room, own));
    HT_EXPECT_BYTES(name, device->name, room - 1);
    HT_EXPECT_HOLDS(name[room], '#');
  }
}

static void expect_memory(ht_test *t, int own, const hipDeviceProp_t *device) {
  ht_subject(t, "hipDeviceTotalMem");
  size_t bytes = 1, available = 0, total = 1;
  HT_OK(hipDeviceTotalMem(&bytes, own));
  HT_EXPECT_EQ(bytes, device->totalGlobalMem);
  ht_subject(t, "hipMemGetInfo,hipDeviceTotalMem");
  HT_OK(hipMemGetInfo(&available, &total));
  HT_EXPECT_EQ(total, bytes);
}

static hipUUID uuid_of(ht_test *t, int device, char filler) {
  hipUUID uuid;
  memset(&uuid, filler, sizeof uuid);
  HT_OK(hipDeviceGetUuid(&uuid, device));
  return uuid;
}

static void expect_uuid(ht_test *t, int own, const hipDeviceProp_t *device) {
  ht_subject(t, "hipDeviceGetUuid");
  const hipUUID first = uuid_of(t, own, 1), second = uuid_of(t, own, 2);
  HT_EXPECT_BYTES(&second, &first, sizeof first);
#if HIP_VERSION_MAJOR >= 6
  HT_EXPECT_BYTES(&first, &device->uuid, sizeof first);
#else
  (void)device;
#endif
}

static void expect_bus_id(ht_test *t, int own, const hipDeviceProp_t *device) {
  ht_subject(t, "hipDeviceGetPCIBusId");
  char text[32] = "";
  HT_OK(hipDeviceGetPCIBusId(text, sizeof text, own));
  const char *start =
      ht_format(t, "%04x:%02x:%02x.", device->pciDomainID, device->pciBusID, device->pciDeviceID);
  HT_EXPECT(strncasecmp(text, start, strlen(start)) == 0, "\"%s\" should begin with %s", text,
            start);
  ht_subject(t, "hipDeviceGetAttribute,hipGetDeviceProperties");
  int found = -1, bus = -1;
  HT_OK(hipDeviceGetAttribute(&bus, hipDeviceAttributePciBusId, own));
  HT_EXPECT_EQ(bus, device->pciBusID);
  ht_subject(t, "hipDeviceGetByPCIBusId,hipDeviceGetPCIBusId");
  HT_OK(hipDeviceGetByPCIBusId(&found, text));
  HT_EXPECT_EQ(found, own);
}

// Any device that is as good may be chosen.
static void expect_chosen(ht_test *t, int own, const hipDeviceProp_t *device) {
  ht_subject(t, "hipChooseDevice");
  int chosen = -1;
  HT_OK(hipChooseDevice(&chosen, device));
  hipDeviceProp_t found;
  HT_BLAMING("hipChooseDevice", found = properties_of(t, chosen));
  HT_EXPECT(found.major >= device->major, "device %d is older than device %d", chosen, own);
}

// A device's handle, name, capability, memory, UUID and bus id agree with its properties. A name
// stays inside a short buffer.
// Source: HIP's header, on hipDeviceProp_t and each query.
HT_SCENARIO(device_identity) {
  static const struct {
    const char *name;
    void (*expect)(ht_test *t, int own, const hipDeviceProp_t *device);
  } WAYS[] = {
      {"handle", expect_handle}, {"name", expect_name}, {"short_name", expect_short_name},
      {"memory", expect_memory}, {"uuid", expect_uuid}, {"bus_id", expect_bus_id},
      {"choice", expect_chosen},
  };
  const hipDeviceProp_t device = properties_of(t, ht_device(t, 0));
  HT_AXIS_ROW(t, "by", WAYS)->expect(t, ht_device(t, 0), &device);
}

// Each query answers for the device that it names, whichever is current, and no two devices share a
// UUID.
// Source: HIP's header, on hipDeviceGetUuid and the other queries.
HT_SCENARIO(devices_are_told_apart) {
  ht_subject(t, "hipDeviceGetUuid");
  const hipUUID first = uuid_of(t, ht_device(t, 0), 0), second = uuid_of(t, ht_device(t, 1), 0);
  HT_EXPECT(memcmp(&first, &second, sizeof first) != 0, "two devices share a UUID");
  for (int i = 0; i < 2; i++) {
    const int named = ht_device(t, i);
    ht_subcase(t, "device %d", named);
    const hipDeviceProp_t device = properties_of(t, named);
    expect_handle(t, named, &device);
    expect_name(t, named, &device);
    expect_uuid(t, named, &device);
    expect_bus_id(t, named, &device);
  }
}

// A library's major version is its ABI, so the runtime's is that of the headers. On CUDA the
// versions are CUDA's.
// Source: HIP's header, on hipRuntimeGetVersion and hipDriverGetVersion.
HT_SCENARIO(runtime_versions) {
  ht_subject(t, "hipRuntimeGetVersion");
  int runtime = -1, driver = -1;
  HT_OK(hipRuntimeGetVersion(&runtime));
#ifdef __HIP_PLATFORM_NVIDIA__
  HT_EXPECT_EQ(runtime / 1000, CUDART_VERSION / 1000);
#else
  HT_EXPECT_EQ(runtime / 10000000, HIP_VERSION_MAJOR);
#endif
  ht_subject(t, "hipDriverGetVersion");
  HT_OK(hipDriverGetVersion(&driver));
  HT_EXPECT(driver > 0, "the driver's version is %d", driver);
}

// A link has a type and a length, which are the same from both of its ends.
// Source: HIP's header, on hipExtGetLinkTypeAndHopCount.
HT_SCENARIO(device_link) {
  ht_subject(t, "hipExtGetLinkTypeAndHopCount");
  uint32_t type = 100, hops = 0, type_back = 101, hops_back = 0;
  HT_OK(hipExtGetLinkTypeAndHopCount(ht_device(t, 0), ht_device(t, 1), &type, &hops));
  HT_OK(hipExtGetLinkTypeAndHopCount(ht_device(t, 1), ht_device(t, 0), &type_back, &hops_back));
  HT_EXPECT_EQ(type_back, type);
  HT_EXPECT_EQ(hops_back, hops);
  HT_EXPECT(hops > 0, "the link has no hops");
}
