// Faults in one field or one answer of what a device says about itself.
#include "hiptest/faults/kit/call.h"

static int device_count(void) {
  int count = 0;
  (void)hipGetDeviceCount(&count);
  return count;
}

HT_WRONG_RESULT(grid_limit_y_repeats_x, "The properties give the grid's limit along x for y too.",
                hipGetDeviceProperties, properties->maxGridSize[1] != properties->maxGridSize[0],
                properties->maxGridSize[1] = properties->maxGridSize[0])
HT_WRONG_RESULT(constant_memory_attribute_is_in_kib,
                "The attribute of constant memory is in KiB, and not in bytes.",
                hipDeviceGetAttribute,
                attribute == hipDeviceAttributeTotalConstantMemory && *value != 0, *value /= 1024)
HT_WRONG_CALL(bus_attribute_is_first_devices, "Every device has the first one's PCI bus attribute.",
              hipDeviceGetAttribute,
              attribute == hipDeviceAttributePciBusId && device > 0 && device < device_count(),
              device = 0)
HT_WRONG_CALL(attribute_takes_device_past_last,
              "hipDeviceGetAttribute accepts the ordinal that equals the count of devices.",
              hipDeviceGetAttribute, device == device_count(), device--)
HT_WRONG_CALL(uuid_is_first_devices, "hipDeviceGetUuid gives the first device's for all.",
              hipDeviceGetUuid, device > 0 && device < device_count(), device = 0)
HT_WRONG_RESULT(total_memory_is_what_is_free, "hipDeviceTotalMem leaves out what is in use.",
                hipDeviceTotalMem, true, *bytes -= 2 * MIB)
HT_WRONG_RESULT(capability_minor_repeats_major,
                "hipDeviceComputeCapability gives the major number twice.",
                hipDeviceComputeCapability, *minor != *major, *minor = *major)
HT_WRONG_CALL(device_name_needs_a_spare_byte,
              "hipDeviceGetName uses one byte less than the room that it is given.",
              hipDeviceGetName, size > 1, size--)
HT_WRONG_RESULT(bus_id_lacks_function, "hipDeviceGetPCIBusId leaves out the PCI function.",
                hipDeviceGetPCIBusId, size > 12 && strchr(text, '.'), *strchr(text, '.') = '\0')
HT_WRONG_CALL(negative_ordinal_is_first_device, "hipDeviceGet takes a negative ordinal for 0.",
              hipDeviceGet, ordinal < 0, ordinal = 0)
HT_WRONG_RESULT(device_is_its_own_peer, "hipDeviceCanAccessPeer says yes for a device and itself.",
                hipDeviceCanAccessPeer, device == peer, *can = 1)
HT_WRONG_RESULT(runtime_version_lacks_major, "hipRuntimeGetVersion leaves out the major number.",
                hipRuntimeGetVersion, true, *version %= *version > 10000000 ? 10000000 : 1000)
HT_WRONG_RESULT(choosing_a_device_selects_it, "hipChooseDevice also makes its choice current.",
                hipChooseDevice, device_count() > 1, hipSetDevice(*device))
