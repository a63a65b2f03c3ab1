#include "hiptest/faults/kit/pointers.h"

ht_residence ht_residence_of(const void *ptr) {
  const hipError_t pending = hipPeekAtLastError();
  hipPointerAttribute_t found = {0};
  const hipError_t status = hipPointerGetAttributes(&found, ptr);
  ht_forget_own_error(pending);
  if (status != hipSuccess || !found.devicePointer) return HT_IS_PAGEABLE;
  if (found.isManaged) return HT_IS_MANAGED;
  if (found.HT_POINTER_TYPE == hipMemoryTypeDevice) return HT_IS_DEVICE;
  return found.HT_POINTER_TYPE == hipMemoryTypeHost ? HT_IS_PINNED : HT_IS_MANAGED;
}

size_t ht_offset_in_allocation(const void *ptr) {
  const hipError_t pending = hipPeekAtLastError();
  hipDeviceptr_t base = 0;
  size_t size = 0;
  const hipError_t status = hipMemGetAddressRange(&base, &size, ht_address_of(ptr));
  ht_forget_own_error(pending);
  return status == hipSuccess ? (const char *)ptr - ht_bytes_at(base) : 0;
}
