// Faults of sharing with other APIs and drivers.
#include "hiptest/faults/kit/fault.h"

static hipError_t unknown_external_memory_is_imported(hipExternalMemory_t *memory,
                                                      const hipExternalMemoryHandleDesc *handle) {
  return ht_excuse(handle && !handle->type, hipImportExternalMemory(memory, handle));
}

HT_FAULT(unknown_external_memory_is_imported,
         "hipImportExternalMemory accepts a handle of no type.") {
  ht_hooks.on_hipImportExternalMemory = unknown_external_memory_is_imported;
}

static hipError_t null_resource_is_mapped(int count, hipGraphicsResource_t *resources,
                                          hipStream_t stream) {
  return ht_excuse(count > 0 && resources && !*resources,
                   hipGraphicsMapResources(count, resources, stream));
}

HT_FAULT(null_resource_is_mapped, "hipGraphicsMapResources passes over a null resource.") {
  ht_hooks.on_hipGraphicsMapResources = null_resource_is_mapped;
}

static int cached_file;

static hipError_t range_handle_is_cached(void *handle, hipDeviceptr_t ptr, size_t size,
                                         hipMemRangeHandleType type, unsigned long long flags) {
  if (ht_fires_if(cached_file >= 0)) {
    *(int *)handle = cached_file;
    return hipSuccess;
  }
  const hipError_t status = hipMemGetHandleForAddressRange(handle, ptr, size, type, flags);
  if (status == hipSuccess) cached_file = *(int *)handle;
  return status;
}

HT_FAULT(range_handle_is_cached,
         "hipMemGetHandleForAddressRange gives a descriptor again that its caller has closed.") {
  cached_file = -1;
  ht_hooks.on_hipMemGetHandleForAddressRange = range_handle_is_cached;
}
