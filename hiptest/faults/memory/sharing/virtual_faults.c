// Faults of virtual memory.
#include "hiptest/faults/kit/fault.h"
#include "hiptest/faults/kit/pointers.h"

static hipError_t reserve_ignores_alignment(hipDeviceptr_t *ptr, size_t size, size_t alignment,
                                            hipDeviceptr_t hint, unsigned long long flags) {
  const hipError_t status = hipMemAddressReserve(ptr, size, 0, hint, flags);
  ht_fires_if(status == hipSuccess && alignment &&
              ((alignment & (alignment - 1)) || (uintptr_t)*ptr % alignment));
  return status;
}

HT_FAULT(reserve_ignores_alignment, "hipMemAddressReserve ignores its alignment.") {
  ht_hooks.on_hipMemAddressReserve = reserve_ignores_alignment;
}
HT_FAULT_ALIAS(reservation_ignores_alignment, reserve_ignores_alignment);

static hipError_t physical_size_is_rounded_up(hipMemGenericAllocationHandle_t *handle, size_t size,
                                              const hipMemAllocationProp *properties,
                                              unsigned long long flags) {
  size_t unit = 1;
  if (properties)
    (void)hipMemGetAllocationGranularity(&unit, properties, hipMemAllocationGranularityMinimum);
  const size_t rounded = (size + unit - 1) / unit * unit;
  return ht_fires_on_success(rounded != size, hipMemCreate(handle, rounded, properties, flags));
}

HT_FAULT(physical_size_is_rounded_up,
         "hipMemCreate rounds a size up to the granularity, where an error is due.") {
  ht_hooks.on_hipMemCreate = physical_size_is_rounded_up;
}

static hipMemGenericAllocationHandle_t first_mapped;
static size_t first_size;

static hipError_t map_first(hipDeviceptr_t ptr, size_t size, size_t offset,
                            hipMemGenericAllocationHandle_t handle, unsigned long long flags) {
  if (!first_mapped) first_mapped = handle, first_size = size;
  if (handle == first_mapped || size != first_size)
    return hipMemMap(ptr, size, offset, handle, flags);
  return ht_fires(hipMemMap(ptr, size, offset, first_mapped, flags));
}

HT_FAULT(map_reuses_stale_memory, "hipMemMap maps the memory of an earlier call.") {
  first_mapped = 0;
  ht_hooks.on_hipMemMap = map_first;
}

static hipError_t mapping_over_mapping_succeeds(hipDeviceptr_t ptr, size_t size, size_t offset,
                                                hipMemGenericAllocationHandle_t handle,
                                                unsigned long long flags) {
  hipMemGenericAllocationHandle_t there;
  const bool is_mapped = hipMemRetainAllocationHandle(&there, ht_bytes_at(ptr)) == hipSuccess;
  (void)(is_mapped ? hipMemRelease(there) : hipGetLastError());
  return ht_excuse(is_mapped, hipMemMap(ptr, size, offset, handle, flags));
}

HT_FAULT(mapping_over_mapping_succeeds,
         "hipMemMap reports success for addresses that are mapped already.") {
  ht_hooks.on_hipMemMap = mapping_over_mapping_succeeds;
}

static hipError_t retain_base_only(hipMemGenericAllocationHandle_t *handle, void *ptr) {
  return (uintptr_t)ptr % 2 ? ht_fires(hipErrorInvalidValue)
                            : hipMemRetainAllocationHandle(handle, ptr);
}

HT_FAULT(retain_refuses_odd_address, "hipMemRetainAllocationHandle knows only aligned addresses.") {
  ht_hooks.on_hipMemRetainAllocationHandle = retain_base_only;
}

static hipError_t grant_everything(hipDeviceptr_t ptr, size_t size, const hipMemAccessDesc *list,
                                   size_t count) {
  if (!list || count != 1 || list->flags != hipMemAccessFlagsProtRead)
    return hipMemSetAccess(ptr, size, list, count);
  return ht_fires(hipMemSetAccess(
      ptr, size, &(hipMemAccessDesc){list->location, hipMemAccessFlagsProtReadWrite}, 1));
}

HT_FAULT(read_access_grants_write, "A read-only mapping is made writable.") {
  ht_hooks.on_hipMemSetAccess = grant_everything;
}
HT_FAULT_ALIAS(read_only_mapping_is_writable, read_access_grants_write);

static hipError_t access_cannot_be_revoked(hipDeviceptr_t ptr, size_t size,
                                           const hipMemAccessDesc *list, size_t count) {
  const bool revokes = list && count == 1 && list->flags == hipMemAccessFlagsProtNone;
  return ht_fires_if(revokes) ? hipSuccess : hipMemSetAccess(ptr, size, list, count);
}

HT_FAULT(access_cannot_be_revoked, "hipMemSetAccess ignores a request for no access.") {
  ht_hooks.on_hipMemSetAccess = access_cannot_be_revoked;
}

static size_t last_mapped;
static bool is_still_in_use;

static hipError_t map_noted(hipDeviceptr_t ptr, size_t size, size_t offset,
                            hipMemGenericAllocationHandle_t handle, unsigned long long flags) {
  last_mapped = size;
  return hipMemMap(ptr, size, offset, handle, flags);
}

static hipError_t unmap_noted(hipDeviceptr_t ptr, size_t size) {
  is_still_in_use |= size > last_mapped;
  return hipMemUnmap(ptr, size);
}

static hipError_t free_unless_in_use(hipDeviceptr_t ptr, size_t size) {
  return ht_fires_if(is_still_in_use) ? hipErrorInvalidValue : hipMemAddressFree(ptr, size);
}

HT_FAULT(joint_unmap_leaves_range_in_use,
         "A range cannot be freed after one hipMemUnmap of several mappings.") {
  is_still_in_use = false;
  ht_hooks.on_hipMemMap = map_noted;
  ht_hooks.on_hipMemUnmap = unmap_noted;
  ht_hooks.on_hipMemAddressFree = free_unless_in_use;
}
