// What the pool families share.
#ifndef HIPTEST_MEMORY_POOL_POOLS_H_
#define HIPTEST_MEMORY_POOL_POOLS_H_

#include "hiptest/memory/allocation/allocators.h"

static inline hipMemPoolProps pool_properties(int device, hipMemAllocationHandleType handles) {
  return (hipMemPoolProps){.allocType = hipMemAllocationTypePinned,
                           .handleTypes = handles,
                           .location = {hipMemLocationTypeDevice, device}};
}

// It lasts until the scenario ends.
static inline hipMemPool_t new_pool(ht_test *t, hipMemAllocationHandleType handles) {
  const hipMemPoolProps properties = pool_properties(ht_device(t, 0), handles);
  hipMemPool_t pool;
  HT_OK(hipMemPoolCreate(&pool, &properties));
  ht_own_pool(t, pool);
  return pool;
}

// The one that the axis "pool" names: "default" or "own".
static inline hipMemPool_t chosen_pool(ht_test *t) {
  if (ht_axis_either(t, "pool", "own", "default")) return new_pool(t, hipMemHandleTypeNone);
  hipMemPool_t pool;
  HT_OK(hipDeviceGetDefaultMemPool(&pool, ht_device(t, 0)));
  return pool;
}

static inline uint64_t pool_bytes(ht_test *t, hipMemPool_t pool, hipMemPoolAttr attribute) {
  uint64_t bytes = ~(uint64_t)0;
  HT_OK(hipMemPoolGetAttribute(pool, attribute, &bytes));
  return bytes;
}

// Stream-ordered memory cannot be touched before its turn, so its model starts unknown.
static inline ht_buffer *view_of(ht_test *t, void *ptr, size_t size) {
  HT_EXPECT(ptr, "an allocation succeeded, and gave a null pointer");
  return ht_buffer_view(t, ptr, (ht_buffer_spec){HT_DEVICE, .width = size});
}

#endif  // HIPTEST_MEMORY_POOL_POOLS_H_
