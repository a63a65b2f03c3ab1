#include "hiptest/memory/allocation/allocators.h"

// These flags are AMD's, and hipExtMallocWithFlags takes them.
enum { EXT_DEFAULT = 0, EXT_FINE_GRAINED = 1 };

#define WITH_FLAGS(name, function, flags)           \
  static hipError_t name(void **ptr, size_t size) { \
    return function(ptr, size, flags);              \
  }

WITH_FLAGS(ext_default, hipExtMallocWithFlags, EXT_DEFAULT)
WITH_FLAGS(ext_fine_grained, hipExtMallocWithFlags, EXT_FINE_GRAINED)
WITH_FLAGS(managed, hipMallocManaged, hipMemAttachGlobal)
WITH_FLAGS(host_malloc, hipHostMalloc, hipHostMallocDefault)
WITH_FLAGS(host_alloc, hipHostAlloc, hipHostMallocDefault)

static hipError_t from_pool(void **ptr, size_t size) {
  const hipError_t status = hipMallocAsync(ptr, size, NULL);
  return status == hipSuccess ? hipStreamSynchronize(NULL) : status;
}

static hipError_t to_pool(void *ptr) {
  const hipError_t status = hipFreeAsync(ptr, NULL);
  return status == hipSuccess ? hipStreamSynchronize(NULL) : status;
}

static hipError_t from_named_pool(void **ptr, size_t size) {
  int device;
  hipMemPool_t pool;
  hipError_t status = hipGetDevice(&device);
  if (status == hipSuccess) status = hipDeviceGetDefaultMemPool(&pool, device);
  if (status == hipSuccess) status = hipMallocFromPoolAsync(ptr, size, pool, NULL);
  return status == hipSuccess ? hipStreamSynchronize(NULL) : status;
}

static hipError_t one_row(void **ptr, size_t size) {
  return hipMallocPitch(ptr, &(size_t){0}, size, 1);
}

static hipError_t one_column(void **ptr, size_t size) {
  return hipMallocPitch(ptr, &(size_t){0}, 1, size);
}

static hipError_t driver_row(void **ptr, size_t size) {
  return hipMemAllocPitch((hipDeviceptr_t *)ptr, &(size_t){0}, size, 1, 4);
}

static hipError_t slices(void **ptr, size_t size) {
  hipPitchedPtr volume = {.ptr = *ptr};
  const hipError_t status = hipMalloc3D(&volume, make_hipExtent(1, 1, size));
  *ptr = volume.ptr;
  return status;
}

static const allocator ALLOCATORS[] = {
    {"malloc", HT_DEVICE, hipMalloc, hipFree, "hipMalloc", "hipFree"},
    {"ext_default", HT_DEVICE, ext_default, hipFree, "hipExtMallocWithFlags", "hipFree"},
    {"ext_fine_grained", HT_DEVICE, ext_fine_grained, hipFree, "hipExtMallocWithFlags", "hipFree"},
    {"pool", HT_DEVICE, from_pool, to_pool, "hipMallocAsync", "hipFreeAsync"},
    {"named_pool", HT_DEVICE, from_named_pool, to_pool, "hipMallocFromPoolAsync", "hipFreeAsync"},
    {"pitch_row", HT_DEVICE, one_row, hipFree, "hipMallocPitch", "hipFree"},
    {"pitch_column", HT_DEVICE, one_column, hipFree, "hipMallocPitch", "hipFree"},
    {"alloc_pitch", HT_DEVICE, driver_row, hipFree, "hipMemAllocPitch", "hipFree"},
    {"malloc_3d", HT_DEVICE, slices, hipFree, "hipMalloc3D", "hipFree"},
    {"managed", HT_MANAGED, managed, hipFree, "hipMallocManaged", "hipFree"},
    {"host_malloc", HT_PINNED, host_malloc, hipHostFree, "hipHostMalloc", "hipHostFree"},
    {"host_alloc", HT_PINNED, host_alloc, hipFreeHost, "hipHostAlloc", "hipFreeHost"},
    {"malloc_host", HT_PINNED, hipMallocHost, hipFreeHost, "hipMallocHost", "hipFreeHost"},
    {"mem_alloc_host", HT_PINNED, hipMemAllocHost, hipHostFree, "hipMemAllocHost", "hipHostFree"},
};

const allocator *chosen_allocator(ht_test *t) {
  return HT_AXIS_ROW(t, "allocator", ALLOCATORS);
}

ht_buffer *allocate_buffer(ht_test *t, const allocator *from, size_t size) {
  void *ptr = NULL;
  HT_OK(from->allocate(&ptr, size));
  HT_EXPECT(ptr, "an allocation of %zu bytes succeeded, and gave a null pointer", size);
  return ht_buffer_adopt(t, ptr, (ht_buffer_spec){from->memory, .width = size});
}

void expect_usable(ht_test *t, ht_buffer *buffer) {
  ht_scribble(t, buffer, NULL);
  HT_OK(hipStreamSynchronize(NULL));
  HT_EXPECT_MODEL(buffer);
}

void expect_runtime_works(ht_test *t) {
  ht_subcase(t, "afterwards");
  (void)hipGetLastError();
  HT_OK(hipGetLastError());
  ht_buffer *buffer = allocate_buffer(t, &ALLOCATORS[0], 4096);
  expect_usable(t, buffer);
  HT_OK(hipFree(buffer->ptr));
}
