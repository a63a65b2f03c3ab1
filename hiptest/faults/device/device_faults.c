// Faults of choosing a device, and of what it says of itself.
#include "hiptest/faults/kit/fault.h"

static hipError_t unknown_device_is_ignored(int device) {
  const hipError_t status = hipSetDevice(device);
  return ht_excuse(status == hipErrorInvalidDevice, status);
}

HT_FAULT(unknown_device_is_ignored,
         "hipSetDevice keeps the current device, and succeeds, for an ordinal that is too high.") {
  ht_hooks.on_hipSetDevice = unknown_device_is_ignored;
}

static hipError_t warp_size_attribute_is_halved(int *value, hipDeviceAttribute_t attribute,
                                                int device) {
  const hipError_t status = hipDeviceGetAttribute(value, attribute, device);
  if (ht_fires_if(status == hipSuccess && attribute == hipDeviceAttributeWarpSize)) *value /= 2;
  return status;
}

HT_FAULT(warp_size_attribute_is_halved,
         "hipDeviceGetAttribute gives half of the device's warp size.") {
  ht_hooks.on_hipDeviceGetAttribute = warp_size_attribute_is_halved;
}
