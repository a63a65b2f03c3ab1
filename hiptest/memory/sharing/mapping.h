// The steps from physical memory to a usable address.
#ifndef HIPTEST_MEMORY_SHARING_MAPPING_H_
#define HIPTEST_MEMORY_SHARING_MAPPING_H_

#include "hiptest/common/hiptest.h"

typedef hipMemGenericAllocationHandle_t physical;

static inline hipMemAllocationProp physical_properties(ht_test *t,
                                                       hipMemAllocationHandleType handles) {
  return (hipMemAllocationProp){.type = hipMemAllocationTypePinned,
                                .HT_REQUESTED_HANDLE_TYPE = handles,
                                .location = {hipMemLocationTypeDevice, ht_device(t, 0)}};
}

static inline size_t granularity(ht_test *t, hipMemAllocationGranularity_flags which) {
  const hipMemAllocationProp properties = physical_properties(t, hipMemHandleTypeNone);
  size_t bytes = 0;
  HT_OK(hipMemGetAllocationGranularity(&bytes, &properties, which));
  HT_BLAMING("hipMemGetAllocationGranularity",
             HT_EXPECT(bytes > 0 && (bytes & (bytes - 1)) == 0, "the granularity is %zu", bytes));
  return bytes;
}

static inline physical new_physical(ht_test *t, size_t size, hipMemAllocationHandleType handles) {
  const hipMemAllocationProp properties = physical_properties(t, handles);
  physical memory;
  HT_OK(hipMemCreate(&memory, size, &properties, 0));
  return memory;
}

static inline char *reserve(ht_test *t, size_t size, size_t alignment) {
  hipDeviceptr_t range;
  HT_OK(hipMemAddressReserve(&range, size, alignment, 0, 0));
  return (char *)range;
}

static inline void set_access(ht_test *t, char *start, size_t size, hipMemAccessFlags flags) {
  const hipMemAccessDesc access = {{hipMemLocationTypeDevice, ht_device(t, 0)}, flags};
  HT_OK(hipMemSetAccess((hipDeviceptr_t)start, size, &access, 1));
}

static inline void map(ht_test *t, char *start, size_t size, physical memory) {
  HT_OK(hipMemMap((hipDeviceptr_t)start, size, 0, memory, 0));
  set_access(t, start, size, hipMemAccessFlagsProtReadWrite);
}

static inline void unmap_and_free(ht_test *t, char *start, size_t size) {
  HT_OK(hipMemUnmap((hipDeviceptr_t)start, size));
  HT_OK(hipMemAddressFree((hipDeviceptr_t)start, size));
}

#endif  // HIPTEST_MEMORY_SHARING_MAPPING_H_
