// What a device says of itself.
#include <stdio.h>
#include <strings.h>

#include "hiptest/reference/core/runtime.h"

static hipError_t give_int(int *result, int value) {
  if (!result) return hipErrorInvalidValue;
  *result = value;
  return hipSuccess;
}

hipError_t hipGetDeviceCount(int *count) {
  if (count) *count = 0;
  return API_CALL(give_int(count, runtime_settings.device_count));
}

static hipUUID uuid_of(int device) {
  hipUUID uuid = {"hip-reference-"};
  uuid.bytes[sizeof uuid.bytes - 2] = (char)('a' + runtime_settings.physical_device[device]);
  return uuid;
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
      .cooperativeLaunch = 1,
      .cooperativeMultiDeviceLaunch = 1,
      .pciBusID = runtime_settings.physical_device[device] + 1,
      .canMapHostMemory = 1,
      .managedMemory = 1,
      .concurrentManagedAccess = 1,
      .maxTexture1D = image_side,
      .maxTexture1DLinear = runtime_settings.has_images ? MAX_LINEAR_TEXELS : 0,
      .maxTexture2D = {image_side, image_side},
      .memPitch = MAX_PITCH,
      .textureAlignment = PITCH_ALIGNMENT,
      .texturePitchAlignment = PITCH_ALIGNMENT,
#if HAS_CUDA_PROPERTIES
      .uuid = uuid_of(device),
      .unifiedAddressing = 1,
      .memoryPoolsSupported = 1,
      .hostRegisterSupported = 1,
      .hostNativeAtomicSupported = 1,
      .canUseHostPointerForRegisteredMem = 1,
      .streamPrioritiesSupported = 1,
      .asyncEngineCount = 1,
      .sharedMemPerBlockOptin = MAX_SHARED_BYTES,
      .sharedMemPerMultiprocessor = MAX_SHARED_BYTES,
      .regsPerMultiprocessor = 64 << 10,
      .maxBlocksPerMultiProcessor = 1,
#endif
  };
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
      {hipDeviceAttributeMaxTexture3DWidth, properties.maxTexture3D[0]},
      {hipDeviceAttributeMaxTexture3DHeight, properties.maxTexture3D[1]},
      {hipDeviceAttributeMaxTexture3DDepth, properties.maxTexture3D[2]},
#if HAS_CUDA_PROPERTIES
      {hipDeviceAttributeAccessPolicyMaxWindowSize, properties.accessPolicyMaxWindowSize},
      {hipDeviceAttributeAsyncEngineCount, properties.asyncEngineCount},
      {hipDeviceAttributeComputePreemptionSupported, properties.computePreemptionSupported},
      {hipDeviceAttributeGlobalL1CacheSupported, properties.globalL1CacheSupported},
      {hipDeviceAttributeHostRegisterSupported, properties.hostRegisterSupported},
      {hipDeviceAttributeLocalL1CacheSupported, properties.localL1CacheSupported},
      {hipDeviceAttributeMaxBlocksPerMultiProcessor, properties.maxBlocksPerMultiProcessor},
      {hipDeviceAttributeMaxRegistersPerMultiprocessor, properties.regsPerMultiprocessor},
      {hipDeviceAttributeMaxSurface1D, properties.maxSurface1D},
      {hipDeviceAttributeMaxTexture1DMipmap, properties.maxTexture1DMipmap},
      {hipDeviceAttributeMaxTextureCubemap, properties.maxTextureCubemap},
      {hipDeviceAttributeMultiGpuBoardGroupID, properties.multiGpuBoardGroupID},
      {hipDeviceAttributePersistingL2CacheMaxSize, properties.persistingL2CacheMaxSize},
      {hipDeviceAttributeReservedSharedMemPerBlock, (int)properties.reservedSharedMemPerBlock},
      {hipDeviceAttributeSharedMemPerBlockOptin, (int)properties.sharedMemPerBlockOptin},
      {hipDeviceAttributeSharedMemPerMultiprocessor, (int)properties.sharedMemPerMultiprocessor},
      {hipDeviceAttributeStreamPrioritiesSupported, properties.streamPrioritiesSupported},
      {hipDeviceAttributeSurfaceAlignment, (int)properties.surfaceAlignment},
#endif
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

static hipError_t find_bus_id(int *found, const char *wanted) {
  if (!found || !wanted) return hipErrorInvalidValue;
  for (int device = 0; device < runtime_settings.device_count; device++) {
    char text[16];
    TRY(get_bus_id(text, sizeof text, device));
    if (strcasecmp(text, wanted) == 0) return give_int(found, device);
  }
  return hipErrorInvalidValue;
}

hipError_t hipDeviceGetByPCIBusId(int *device, const char *pciBusId) {
  return API_CALL(find_bus_id(device, pciBusId));
}

static hipError_t give_for_device(int *result, int value, int device) {
  TRY(check_device(device));
  return give_int(result, value);
}

hipError_t hipDeviceGet(hipDevice_t *device, int ordinal) {
  return API_CALL(give_for_device(device, ordinal, ordinal));
}

// All devices are alike.
hipError_t hipChooseDevice(int *device, const hipDeviceProp_t *prop) {
  return API_CALL(prop ? give_int(device, 0) : hipErrorInvalidValue);
}

static hipError_t get_name(char *name, int size, int device) {
  hipDeviceProp_t properties;
  TRY(get_properties(&properties, device));
  if (!name || size <= 0) return hipErrorInvalidValue;
  snprintf(name, (size_t)size, "%s", properties.name);
  return hipSuccess;
}

hipError_t hipDeviceGetName(char *name, int len, hipDevice_t device) {
  return API_CALL(get_name(name, len, device));
}

static hipError_t get_uuid(hipUUID *uuid, int device) {
  TRY(check_device(device));
  if (!uuid) return hipErrorInvalidValue;
  *uuid = uuid_of(device);
  return hipSuccess;
}

hipError_t hipDeviceGetUuid(hipUUID *uuid, hipDevice_t device) {
  return API_CALL(get_uuid(uuid, device));
}

static hipError_t get_capability(int *major, int *minor, int device) {
  TRY(get_attribute(major, hipDeviceAttributeComputeCapabilityMajor, device));
  return get_attribute(minor, hipDeviceAttributeComputeCapabilityMinor, device);
}

hipError_t hipDeviceComputeCapability(int *major, int *minor, hipDevice_t device) {
  return API_CALL(get_capability(major, minor, device));
}

static hipError_t get_total_memory(size_t *bytes, int device) {
  TRY(check_device(device));
  if (!bytes) return hipErrorInvalidValue;
  *bytes = DEVICE_MEMORY_BYTES;
  return hipSuccess;
}

hipError_t hipDeviceTotalMem(size_t *bytes, hipDevice_t device) {
  return API_CALL(get_total_memory(bytes, device));
}

static hipError_t get_link(int device, int peer, uint32_t *type, uint32_t *hops) {
  enum { PCI_EXPRESS = 2 };  // As HSA numbers it.
  if (!type || !hops || device == peer) return hipErrorInvalidValue;
  TRY(check_device(device));
  TRY(check_device(peer));
  *type = PCI_EXPRESS;
  *hops = 1;
  return hipSuccess;
}

hipError_t hipExtGetLinkTypeAndHopCount(int device1, int device2, uint32_t *linktype,
                                        uint32_t *hopcount) {
  return API_CALL(get_link(device1, device2, linktype, hopcount));
}
