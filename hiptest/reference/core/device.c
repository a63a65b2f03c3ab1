// Choosing a device, and what it says of itself.
#include <stdio.h>

#include "hiptest/reference/core/runtime.h"
#include "hiptest/reference/core/support.h"
#include "hiptest/reference/launch/heap.h"

// The linker gold puts a thread-local variable among the dynamic symbols unless it is static.
static _Thread_local int chosen_device;

int current_device(void) {
  return chosen_device;
}

static hipError_t give_int(int *result, int value) {
  if (!result) return hipErrorInvalidValue;
  *result = value;
  return hipSuccess;
}

hipError_t hipGetDeviceCount(int *count) {
  if (count) *count = 0;
  return API_CALL(give_int(count, runtime_settings.device_count));
}

hipError_t hipGetDevice(int *device) {
  return API_CALL(give_int(device, current_device()));
}

static hipError_t set_device(int device) {
  TRY(check_device(device));
  chosen_device = device;
  return hipSuccess;
}

hipError_t hipSetDevice(int device) {
  return API_CALL(set_device(device));
}

static hipError_t get_properties(hipDeviceProp_t *properties, int device) {
  if (!properties) return hipErrorInvalidValue;
  TRY(check_device(device));
  int image_side = runtime_settings.has_images ? MAX_IMAGE_SIDE : 0;
  *properties = (hipDeviceProp_t){
      .name = "hiptest reference (CPU)",
      .gcnArchName = "reference",
      .major = 1,
      .totalGlobalMem = DEVICE_MEMORY_BYTES,
      .totalConstMem = 64 << 10,
      .sharedMemPerBlock = MAX_SHARED_BYTES,
      .maxSharedMemoryPerMultiProcessor = MAX_SHARED_BYTES,
      .regsPerBlock = 64 << 10,
      .warpSize = runtime_settings.warp_size,
      .maxThreadsPerBlock = MAX_BLOCK_THREADS,
      .maxThreadsPerMultiProcessor = MAX_BLOCK_THREADS,
      .maxThreadsDim = {MAX_BLOCK_THREADS, MAX_BLOCK_THREADS, MAX_BLOCK_DEPTH},
      .maxGridSize = {MAX_GRID_WIDTH, MAX_GRID_HEIGHT, MAX_GRID_HEIGHT},
      .multiProcessorCount = COMPUTE_UNITS,
      .clockRate = CLOCK_KHZ,
      .clockInstructionRate = CLOCK_KHZ,
      .memoryClockRate = CLOCK_KHZ,
      .memoryBusWidth = 64,
      .l2CacheSize = 1 << 20,
      .computeMode = hipComputeModeDefault,
      .arch =
          {
              .hasGlobalInt32Atomics = 1,
              .hasGlobalFloatAtomicExch = 1,
              .hasSharedInt32Atomics = 1,
              .hasSharedFloatAtomicExch = 1,
              .hasFloatAtomicAdd = 1,
              .hasGlobalInt64Atomics = 1,
              .hasSharedInt64Atomics = 1,
              .hasDoubles = 1,
              .hasWarpVote = 1,
              .hasWarpBallot = 1,
              .hasWarpShuffle = 1,
              .hasThreadFenceSystem = 1,
              .hasSyncThreadsExt = 1,
              .has3dGrid = 1,
          },
      .concurrentKernels = 1,
      .pciBusID = runtime_settings.physical_device[device] + 1,
      .canMapHostMemory = 1,
      .managedMemory = 1,
      .concurrentManagedAccess = 1,
      .maxTexture1D = image_side,
      .maxTexture2D = {image_side, image_side},
      .memPitch = MAX_PITCH,
      .textureAlignment = PITCH_ALIGNMENT,
      .texturePitchAlignment = PITCH_ALIGNMENT,
  };
  set_newer_properties(properties);
  return hipSuccess;
}

hipError_t hipGetDeviceProperties(hipDeviceProp_t *properties, int device) {
  return API_CALL(get_properties(properties, device));
}

static hipError_t get_attribute(int *value, hipDeviceAttribute_t attribute, int device) {
  hipDeviceProp_t properties;
  TRY(get_properties(&properties, device));
  const struct {
    hipDeviceAttribute_t attribute;
    int value;
  } answers[] = {
      {hipDeviceAttributeCanMapHostMemory, properties.canMapHostMemory},
      {hipDeviceAttributeCanUseHostPointerForRegisteredMem, 1},
      {hipDeviceAttributeCanUseStreamWaitValue, 1},
      {hipDeviceAttributeClockInstructionRate, properties.clockInstructionRate},
      {hipDeviceAttributeClockRate, properties.clockRate},
      {hipDeviceAttributeComputeCapabilityMajor, properties.major},
      {hipDeviceAttributeComputeCapabilityMinor, properties.minor},
      {hipDeviceAttributeComputeMode, properties.computeMode},
      {hipDeviceAttributeConcurrentKernels, properties.concurrentKernels},
      {hipDeviceAttributeConcurrentManagedAccess, properties.concurrentManagedAccess},
      {hipDeviceAttributeCooperativeLaunch, properties.cooperativeLaunch},
      {hipDeviceAttributeCooperativeMultiDeviceLaunch, properties.cooperativeMultiDeviceLaunch},
      {hipDeviceAttributeDirectManagedMemAccessFromHost, properties.directManagedMemAccessFromHost},
      {hipDeviceAttributeEccEnabled, properties.ECCEnabled},
      {hipDeviceAttributeHostNativeAtomicSupported, 1},
      {hipDeviceAttributeImageSupport, runtime_settings.has_images},
      {hipDeviceAttributeIntegrated, properties.integrated},
      {hipDeviceAttributeIsMultiGpuBoard, properties.isMultiGpuBoard},
      {hipDeviceAttributeKernelExecTimeout, properties.kernelExecTimeoutEnabled},
      {hipDeviceAttributeL2CacheSize, properties.l2CacheSize},
      {hipDeviceAttributeManagedMemory, properties.managedMemory},
      {hipDeviceAttributeMaxBlockDimX, properties.maxThreadsDim[0]},
      {hipDeviceAttributeMaxBlockDimY, properties.maxThreadsDim[1]},
      {hipDeviceAttributeMaxBlockDimZ, properties.maxThreadsDim[2]},
      {hipDeviceAttributeMaxGridDimX, properties.maxGridSize[0]},
      {hipDeviceAttributeMaxGridDimY, properties.maxGridSize[1]},
      {hipDeviceAttributeMaxGridDimZ, properties.maxGridSize[2]},
      {hipDeviceAttributeMaxPitch, (int)properties.memPitch},
      {hipDeviceAttributeMaxRegistersPerBlock, properties.regsPerBlock},
      {hipDeviceAttributeMaxSharedMemoryPerBlock, (int)properties.sharedMemPerBlock},
      {hipDeviceAttributeMaxSharedMemoryPerMultiprocessor,
       (int)properties.maxSharedMemoryPerMultiProcessor},
      {hipDeviceAttributeMaxTexture1DWidth, properties.maxTexture1D},
      {hipDeviceAttributeMaxTexture2DHeight, properties.maxTexture2D[1]},
      {hipDeviceAttributeMaxTexture2DWidth, properties.maxTexture2D[0]},
      {hipDeviceAttributeMaxThreadsPerBlock, properties.maxThreadsPerBlock},
      {hipDeviceAttributeMaxThreadsPerMultiProcessor, properties.maxThreadsPerMultiProcessor},
      {hipDeviceAttributeMemoryBusWidth, properties.memoryBusWidth},
      {hipDeviceAttributeMemoryClockRate, properties.memoryClockRate},
      {hipDeviceAttributeMemoryPoolsSupported, 1},
      {hipDeviceAttributeMultiprocessorCount, properties.multiProcessorCount},
      {hipDeviceAttributePageableMemoryAccess, properties.pageableMemoryAccess},
      {hipDeviceAttributePageableMemoryAccessUsesHostPageTables,
       properties.pageableMemoryAccessUsesHostPageTables},
      {hipDeviceAttributePciBusId, properties.pciBusID},
      {hipDeviceAttributePciDeviceId, properties.pciDeviceID},
      {hipDeviceAttributePciDomainID, properties.pciDomainID},
      {hipDeviceAttributeTextureAlignment, (int)properties.textureAlignment},
      {hipDeviceAttributeTexturePitchAlignment, (int)properties.texturePitchAlignment},
      {hipDeviceAttributeTotalConstantMemory, (int)properties.totalConstMem},
      {hipDeviceAttributeUnifiedAddressing, 1},
      {hipDeviceAttributeVirtualMemoryManagementSupported, 1},
      {hipDeviceAttributeWallClockRate, CLOCK_KHZ},
      {hipDeviceAttributeWarpSize, properties.warpSize},
  };
  for (size_t i = 0; i < sizeof answers / sizeof *answers; i++) {
    if (answers[i].attribute == attribute) return give_int(value, answers[i].value);
  }
  return hipErrorInvalidValue;
}

hipError_t hipDeviceGetAttribute(int *pi, hipDeviceAttribute_t attribute, int device) {
  return API_CALL(get_attribute(pi, attribute, device));
}

static hipError_t get_bus_id(char *text, int size, int device) {
  if (!text || size <= 0) return hipErrorInvalidValue;
  hipDeviceProp_t properties;
  TRY(get_properties(&properties, device));
  int length = snprintf(text, (size_t)size, "%04x:%02x:%02x.0", properties.pciDomainID,
                        properties.pciBusID, properties.pciDeviceID);
  return length < size ? hipSuccess : hipErrorInvalidValue;
}

hipError_t hipDeviceGetPCIBusId(char *pciBusId, int len, int device) {
  return API_CALL(get_bus_id(pciBusId, len, device));
}

// Zero until it is set. Each thread really has more than the largest limit.
static size_t stack_limits[MAX_DEVICES];
enum { DEFAULT_STACK_LIMIT = 1024, STACK_LIMIT_STEP = 16 };

static hipError_t get_limit(size_t *value, enum hipLimit_t limit) {
  if (!value) return hipErrorInvalidValue;
  switch (limit) {
    case hipLimitStackSize:
      *value =
          stack_limits[current_device()] ? stack_limits[current_device()] : DEFAULT_STACK_LIMIT;
      return hipSuccess;
    case hipLimitMallocHeapSize:
      *value = heap_limit(current_device());
      return hipSuccess;
    default:
      return hipErrorUnsupportedLimit;
  }
}

hipError_t hipDeviceGetLimit(size_t *value, enum hipLimit_t limit) {
  return API_CALL(get_limit(value, limit));
}

static hipError_t set_limit(enum hipLimit_t limit, size_t value) {
  switch (limit) {
    case hipLimitStackSize:
      if (value > MAX_STACK_BYTES) return hipErrorInvalidValue;
      stack_limits[current_device()] = round_up(value ? value : 1, STACK_LIMIT_STEP);
      return hipSuccess;
    case hipLimitMallocHeapSize:
      return heap_set_limit(current_device(), value);
    default:
      return hipErrorUnsupportedLimit;
  }
}

hipError_t hipDeviceSetLimit(enum hipLimit_t limit, size_t value) {
  return API_CALL(set_limit(limit, value));
}
