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

static hipError_t count_one_more(int *count) {
  const hipError_t status = hipGetDeviceCount(count);
  if (ht_fires_if(status == hipSuccess)) ++*count;
  return status;
}

HT_FAULT(device_count_includes_host, "hipGetDeviceCount counts the host too.") {
  ht_hooks.on_hipGetDeviceCount = count_one_more;
}

static hipError_t count_hidden(int *count) {
  const hipError_t status = hipGetDeviceCount(count);
  if (status == hipErrorNoDevice && count) *count = 1;
  return ht_excuse(status == hipErrorNoDevice, status);
}

HT_FAULT(last_device_cannot_be_hidden, "A list of visible devices that names none hides nothing.") {
  ht_hooks.on_hipGetDeviceCount = count_hidden;
}

static hipError_t wait_for_nothing(void) {
  const hipError_t status = hipDeviceSynchronize();
  return ht_excuse(status == hipErrorNoDevice, status);
}

HT_FAULT(absent_device_is_idle, "hipDeviceSynchronize succeeds where there is no device.") {
  ht_hooks.on_hipDeviceSynchronize = wait_for_nothing;
}

static atomic_int shared_device;

static hipError_t set_for_all(int device) {
  const hipError_t status = hipSetDevice(device);
  if (status == hipSuccess) shared_device = device;
  return status;
}

static hipError_t get_for_all(int *device) {
  const hipError_t status = hipGetDevice(device);
  if (status == hipSuccess && ht_fires_if(shared_device >= 0 && *device != shared_device))
    *device = shared_device;
  return status;
}

HT_FAULT(current_device_is_shared, "hipGetDevice gives the device that any thread chose last.") {
  shared_device = -1;
  ht_hooks.on_hipSetDevice = set_for_all;
  ht_hooks.on_hipGetDevice = get_for_all;
}

static hipError_t need_a_spare_device(int *devices, int count) {
  int all = 0;
  (void)hipGetDeviceCount(&all);
  return count == all ? ht_fires(hipErrorInvalidValue) : hipSetValidDevices(devices, count);
}

HT_FAULT(all_devices_cannot_be_valid, "hipSetValidDevices refuses a list of every device.") {
  ht_hooks.on_hipSetValidDevices = need_a_spare_device;
}
