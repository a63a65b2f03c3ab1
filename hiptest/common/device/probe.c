// Describes the runtime and its devices, without creating a context.
#include <stdio.h>
#include <string.h>

#include "hiptest/common/core.h"
#include "hiptest/common/execution.h"

static void format_version(char *text, size_t size, int version) {
#ifdef __HIP_PLATFORM_NVIDIA__
  snprintf(text, size, "%d.%d", version / 1000, version / 10 % 100);
#else
  snprintf(text, size, "%d.%d.%d", version / 10000000, version / 100000 % 100, version % 100000);
#endif
}

static hipError_t describe(int device, ht_device_info *info) {
  hipDeviceProp_t properties;
  memset(&properties, 0, sizeof properties);
  const hipError_t status = hipGetDeviceProperties(&properties, device);
  if (status != hipSuccess) return status;
  snprintf(info->name, sizeof info->name, "%s", properties.name);
#ifdef __HIP_PLATFORM_NVIDIA__
  snprintf(info->architecture, sizeof info->architecture, "sm_%d%d", properties.major,
           properties.minor);
  // CUDA 13 leaves the clock out of the properties.
  (void)hipDeviceGetAttribute(&properties.clockRate, hipDeviceAttributeClockRate, device);
#else
  snprintf(info->architecture, sizeof info->architecture, "%.*s",
           (int)sizeof info->architecture - 1, properties.gcnArchName);
#endif
  info->memory_bytes = properties.totalGlobalMem;
  info->compute_units = properties.multiProcessorCount;
  info->warp_size = properties.warpSize;
  info->clock_khz = properties.clockRate;
  return hipDeviceGetPCIBusId(info->bus_id, sizeof info->bus_id, device);
}

void ht_probe(ht_environment *environment) {
  memset(environment, 0, sizeof *environment);
  int version;
  if (hipRuntimeGetVersion(&version) == hipSuccess) {
    format_version(environment->runtime_version, sizeof environment->runtime_version, version);
  }
  if (hipDriverGetVersion(&version) == hipSuccess) {
    format_version(environment->driver_version, sizeof environment->driver_version, version);
  }

  int count = 0;
  const char *step = "hipGetDeviceCount";
  hipError_t status = hipGetDeviceCount(&count);
  if (status == hipSuccess && count == 0) status = hipErrorNoDevice;
  if (count > HT_MAX_DEVICES) count = HT_MAX_DEVICES;
  for (int device = 0; status == hipSuccess && device < count; device++) {
    step = "describing a device";
    status = describe(device, &environment->devices[device]);
  }
  if (status == hipSuccess) {
    environment->device_count = count;
  } else {
    snprintf(environment->error, sizeof environment->error, "%s gave %s", step,
             ht_status_name(status));
  }
}
