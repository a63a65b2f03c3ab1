// Faults of what a device says of itself.
#include <string.h>

#include "hiptest/faults/kit/fault.h"

#define WRONG_PROPERTY(fault, description, change)                       \
  static hipError_t fault##_hook(hipDeviceProp_t *device, int ordinal) { \
    const hipError_t status = hipGetDeviceProperties(device, ordinal);   \
    if (ht_fires_if(status == hipSuccess)) (change);                     \
    return status;                                                       \
  }                                                                      \
  HT_FAULT(fault, description) {                                         \
    ht_hooks.on_hipGetDeviceProperties = fault##_hook;                   \
  }

WRONG_PROPERTY(grid_limit_is_the_block_limit, "maxGridSize[0] is the widest block.",
               device->maxGridSize[0] = device->maxThreadsDim[0])
WRONG_PROPERTY(clock_is_in_megahertz, "clockRate is in MHz.", device->clockRate /= 1000)
WRONG_PROPERTY(block_limit_is_halved, "maxThreadsPerBlock is half of what a launch may have.",
               device->maxThreadsPerBlock /= 2)
WRONG_PROPERTY(warp_size_is_the_other, "warpSize is 32 where kernels see 64, and 64 elsewhere.",
               device->warpSize = device->warpSize == 64 ? 32 : 64)
WRONG_PROPERTY(shared_memory_is_overstated,
               "sharedMemPerBlock is four times what a launch may have.",
               device->sharedMemPerBlock *= 4)
WRONG_PROPERTY(feature_flags_are_empty, "The properties' `arch` is all zeros.",
               memset(&device->arch, 0, sizeof device->arch))

// Where a property is missing, an attribute of 0 is the whole symptom.
static hipError_t lose_opt_in(int *value, hipDeviceAttribute_t attribute, int device) {
  const hipError_t status = hipDeviceGetAttribute(value, attribute, device);
  if (ht_fires_if(status == hipSuccess && attribute == hipDeviceAttributeSharedMemPerBlockOptin))
    *value = 0;
  return status;
}

static hipError_t lose_opt_in_property(hipDeviceProp_t *properties, int device) {
  const hipError_t status = hipGetDeviceProperties(properties, device);
#if HIP_VERSION_MAJOR >= 6
  if (status == hipSuccess) properties->sharedMemPerBlockOptin = 0;
#endif
  return status;
}

HT_FAULT(shared_opt_in_is_zero, "Both queries give 0 as the opt-in limit of shared memory.") {
  ht_hooks.on_hipDeviceGetAttribute = lose_opt_in;
  ht_hooks.on_hipGetDeviceProperties = lose_opt_in_property;
}

static hipError_t write_one_more(char *name, int size, hipDevice_t device) {
  const hipError_t status = hipDeviceGetName(name, size, device);
  if (ht_fires_if(status == hipSuccess && size < 8)) name[size] = '\0';
  return status;
}

HT_FAULT(short_name_overruns, "A name that is cut ends one byte beyond its room.") {
  ht_hooks.on_hipDeviceGetName = write_one_more;
}

static hipError_t memory_in_32_bits(size_t *bytes, hipDevice_t device) {
  const hipError_t status = hipDeviceTotalMem(bytes, device);
  if (ht_fires_if(status == hipSuccess && *bytes > INT32_MAX)) *bytes = INT32_MAX;
  return status;
}

HT_FAULT(total_memory_is_an_int, "hipDeviceTotalMem stops at 2 GiB.") {
  ht_hooks.on_hipDeviceTotalMem = memory_in_32_bits;
}

static hipError_t half_uuid(hipUUID *uuid, hipDevice_t device) {
  hipUUID whole;
  const hipError_t status = hipDeviceGetUuid(uuid ? &whole : NULL, device);
  if (uuid && ht_fires_if(status == hipSuccess)) memcpy(uuid, &whole, sizeof whole / 2);
  return status;
}

HT_FAULT(uuid_is_half_written, "hipDeviceGetUuid writes only 8 bytes.") {
  ht_hooks.on_hipDeviceGetUuid = half_uuid;
}

static hipError_t swap_capability(int *major, int *minor, hipDevice_t device) {
  int *const first = minor, *const second = major;
  return ht_fires_on_success(true, hipDeviceComputeCapability(first, second, device));
}

HT_FAULT(capability_is_swapped, "The major and the minor capability change places.") {
  ht_hooks.on_hipDeviceComputeCapability = swap_capability;
}

static hipError_t find_first_device(int *device, const char *text) {
  const hipError_t status = hipDeviceGetByPCIBusId(device, text);
  if (status != hipSuccess && device) *device = 0;
  return ht_excuse(device != NULL, status);
}

HT_FAULT(unknown_bus_id_is_device_0, "A bus id that no device has finds the first device.") {
  ht_hooks.on_hipDeviceGetByPCIBusId = find_first_device;
}

static hipError_t give_major_only(int *version) {
  const hipError_t status = hipRuntimeGetVersion(version);
  if (ht_fires_if(status == hipSuccess)) *version = HIP_VERSION_MAJOR;
  return status;
}

HT_FAULT(runtime_version_is_its_major, "hipRuntimeGetVersion gives only the major version.") {
  ht_hooks.on_hipRuntimeGetVersion = give_major_only;
}

static hipError_t link_upwards(int device, int peer, uint32_t *type, uint32_t *hops) {
  const hipError_t status = hipExtGetLinkTypeAndHopCount(device, peer, type, hops);
  if (ht_fires_if(status == hipSuccess && device > peer)) *hops = 0;
  return status;
}

HT_FAULT(link_is_known_one_way, "The link to a lower ordinal has no hops.") {
  ht_hooks.on_hipExtGetLinkTypeAndHopCount = link_upwards;
}

static hipError_t describe_after_wait(hipDeviceProp_t *properties, int device) {
  ht_fires_if(hipDeviceSynchronize() != hipSuccess);
  return hipGetDeviceProperties(properties, device);
}

HT_FAULT(properties_wait_for_device, "hipGetDeviceProperties waits, which breaks a capture.") {
  ht_hooks.on_hipGetDeviceProperties = describe_after_wait;
}
