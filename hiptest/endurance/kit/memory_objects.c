// The objects that are memory. The mark lies in the last word of each.
#include <stdlib.h>
#include <unistd.h>

#include "hiptest/endurance/kit/object.h"
#include "hiptest/memory/pool/pools.h"
#include "hiptest/memory/sharing/mapping.h"

enum { WORD = sizeof(unsigned), PAGE = 4096 };

// Runtimes serve small, middling and large blocks in different ways.
static size_t size_for(const bench *at, object *it) {
  static const size_t SIZES[] = {WORD, 100, 1000, 260, PAGE, 64, 65540, 12};
  it->size = SIZES[it->index / 3 % HT_COUNT(SIZES)];
  if (at->is_crowded) return it->size = it->size > 1000 ? 512 : it->size;
  if (it->index % 16 == 7) it->size = 2 * MIB + WORD;
  return it->size;
}

static void *last_word(const object *it) {
  return (char *)it->handle + it->size - WORD;
}

static void store_mark(const bench *at, object *it) {
  ht_test *t = at->t;
  HT_OK(hipMemsetD32Async((hipDeviceptr_t)last_word(it), (int)mark_of(at->board, it->index), 1,
                          at->stream));
}

static void store_mark_from_host(const bench *at, object *it) {
  *(unsigned *)last_word(it) = mark_of(at->board, it->index);
}

static void fetch_mark(const bench *at, object *it) {
  ht_test *t = at->t;
  HT_OK(hipMemcpyAsync(cell_at(at->board, it->index), last_word(it), WORD, hipMemcpyDefault,
                       at->stream));
}

static void fetch_and_look_up(const bench *at, object *it) {
  ht_test *t = at->t;
  hipDeviceptr_t base = 0;
  size_t size = 0;
  HT_OK(hipMemGetAddressRange(&base, &size, (hipDeviceptr_t)last_word(it)));
  HT_EXPECT_EQ(base, it->handle);
  const bool is_pitched = it->way > 0;
  HT_EXPECT(is_pitched ? size >= it->size : size == it->size,
            "a block of %zu bytes is said to have %zu", it->size, size);
  fetch_mark(at, it);
}

static void fetch_from_host(const bench *at, object *it) {
  ht_test *t = at->t;
  void *on_device = NULL;
  HT_OK(hipHostGetDevicePointer(&on_device, it->handle, 0));
  HT_EXPECT(on_device, "host memory has no address on the device");
  fetch_mark(at, it);
}

static void finish_work(const bench *at) {
  ht_test *t = at->t;
  HT_OK(hipStreamSynchronize(at->stream));
}

static hipError_t make_on_device(const bench *at, object *it) {
  const size_t size = size_for(at, it);
  size_t pitch;
  if (it->way == 0) return hipMalloc(&it->handle, size);
  if (it->way == 1) return hipMallocPitch(&it->handle, &pitch, size, 1);
  if (it->way == 2) return hipMemAllocPitch((hipDeviceptr_t *)&it->handle, &pitch, size, 1, WORD);
  hipPitchedPtr volume = {0};
  const hipError_t status = hipMalloc3D(&volume, make_hipExtent(size, 1, 1));
  it->handle = volume.ptr;
  return status;
}

// hipFree waits for the work that still uses the memory.
static void free_on_device(const bench *at, object *it) {
  ht_test *t = at->t;
  if (it->index % 2 && !at->is_crowded) finish_work(at);
  HT_OK(hipFree(it->handle));
}

const object_kind DEVICE_MEMORY = {"device_memory",   make_on_device, store_mark,
                                   fetch_and_look_up, free_on_device, 4,
                                   PAST_16_BITS,      PAST_16_BITS};

static void export_and_store(const bench *at, object *it) {
  ht_test *t = at->t;
  HT_OK(hipIpcGetMemHandle(&(hipIpcMemHandle_t){0}, it->handle));
  store_mark(at, it);
}

const object_kind EXPORTED_MEMORY = {
    "exported_memory", make_on_device, export_and_store, fetch_mark, free_on_device, 1, 300, 300};

static hipError_t make_pinned(const bench *at, object *it) {
  const size_t size = size_for(at, it);
  if (it->way == 0) return hipHostMalloc(&it->handle, size, hipHostMallocDefault);
  if (it->way == 1)
    return hipHostMalloc(&it->handle, size, hipHostMallocMapped | hipHostMallocPortable);
  if (it->way == 2) return hipHostAlloc(&it->handle, size, hipHostMallocWriteCombined);
  return hipMallocHost(&it->handle, size);
}

static void free_pinned(const bench *at, object *it) {
  ht_test *t = at->t;
  finish_work(at);
  HT_OK(it->way < 2 ? hipHostFree(it->handle) : hipFreeHost(it->handle));
}

const object_kind PINNED_MEMORY = {"pinned_memory", make_pinned, store_mark_from_host,
                                   fetch_from_host, free_pinned, 4,
                                   PAST_12_BITS,    PAST_16_BITS};

static hipError_t make_registered(const bench *at, object *it) {
  it->size = (size_for(at, it) + PAGE - 1) / PAGE * PAGE;
  it->handle = aligned_alloc(PAGE, it->size);
  if (!it->handle) return hipErrorOutOfMemory;
  const hipError_t status = hipHostRegister(
      it->handle, it->size, it->way ? hipHostRegisterMapped : hipHostRegisterDefault);
  if (status != hipSuccess) free(it->handle);
  return status;
}

static void unregister(const bench *at, object *it) {
  ht_test *t = at->t;
  finish_work(at);
  HT_OK(hipHostUnregister(it->handle));
  free(it->handle);
}

const object_kind REGISTERED_MEMORY = {
    "registered_memory", make_registered, store_mark_from_host, fetch_from_host, unregister, 2, 300,
    PAST_12_BITS};

// Never large, so that even a runtime that frees none of it stays far from exhaustion.
static hipError_t make_managed(const bench *at, object *it) {
  if (size_for(at, it) > PAGE) it->size = PAGE;
  return hipMallocManaged(&it->handle, it->size, hipMemAttachGlobal);
}

static void advise_and_store(const bench *at, object *it) {
  ht_test *t = at->t;
  const int device = ht_device(t, 0);
  if (it->way == 1)
    HT_OK(hipMemAdvise(it->handle, it->size, hipMemAdviseSetPreferredLocation, device));
  if (it->way == 2) HT_OK(hipMemPrefetchAsync(it->handle, it->size, device, at->stream));
  store_mark(at, it);
}

const object_kind MANAGED_MEMORY = {
    "managed_memory", make_managed, advise_and_store, fetch_mark, free_on_device, 3, 300,
    PAST_12_BITS};

static hipError_t make_in_pool(const bench *at, object *it) {
  if (it->way != 1) return hipMallocAsync(&it->handle, size_for(at, it), at->stream);
  hipMemPool_t pool = NULL;
  const hipError_t status = hipDeviceGetDefaultMemPool(&pool, ht_device(at->t, 0));
  return status ? status : hipMallocFromPoolAsync(&it->handle, size_for(at, it), pool, at->stream);
}

static void free_in_pool(const bench *at, object *it) {
  ht_test *t = at->t;
  if (it->way == 2) finish_work(at);
  HT_OK(it->way == 2 ? hipFree(it->handle) : hipFreeAsync(it->handle, at->stream));
}

const object_kind POOL_MEMORY = {"pool_memory", make_in_pool,    store_mark,
                                 fetch_mark,    free_in_pool,    3,
                                 PAST_12_BITS,  4 * PAST_12_BITS};

static hipError_t make_pool(const bench *at, object *it) {
  const hipMemPoolProps properties = pool_properties(ht_device(at->t, 0), hipMemHandleTypeNone);
  return hipMemPoolCreate((hipMemPool_t *)&it->handle, &properties);
}

static void set_threshold(const bench *at, object *it) {
  ht_test *t = at->t;
  uint64_t threshold = mark_of(at->board, it->index);
  HT_OK(hipMemPoolSetAttribute(it->handle, hipMemPoolAttrReleaseThreshold, &threshold));
}

// A pool that has served a block keeps tens of megabytes, so few in a crowd do.
static void use_pool(const bench *at, object *it) {
  ht_test *t = at->t;
  HT_EXPECT_EQ(pool_bytes(t, it->handle, hipMemPoolAttrReleaseThreshold),
               mark_of(at->board, it->index));
  if (it->way == 0 || (at->is_crowded && it->index % 64 > 2)) {
    HT_OK(launch_mark(at->board, it->index, at->stream));
    return;
  }
  object block = {it->index, .size = PAGE};
  HT_OK(hipMallocFromPoolAsync(&block.handle, block.size, it->handle, at->stream));
  store_mark(at, &block);
  fetch_mark(at, &block);
  HT_OK(hipFreeAsync(block.handle, at->stream));
  finish_work(at);
  if (it->way == 2) HT_OK(hipMemPoolTrimTo(it->handle, 0));
}

static void destroy_pool(const bench *at, object *it) {
  ht_test *t = at->t;
  HT_OK(hipMemPoolDestroy(it->handle));
}

const object_kind MEMORY_POOL = {"pool", make_pool, set_threshold, use_pool, destroy_pool, 3,
                                 70,     300};

static hipError_t map_and_keep(const bench *at, object *it, physical memory) {
  it->size = at->granule;
  it->part = (void *)memory;
  it->handle = reserve(at->t, it->size, 0);
  map(at->t, it->handle, it->size, memory);
  // A mapping keeps its memory alive.
  return it->way == 1 ? hipMemRelease(memory) : hipSuccess;
}

static hipError_t make_mapping(const bench *at, object *it) {
  const hipMemAllocationProp properties = physical_properties(at->t, hipMemHandleTypeNone);
  physical memory = 0;
  const hipError_t status = hipMemCreate(&memory, at->granule, &properties, 0);
  return status ? status : map_and_keep(at, it, memory);
}

static hipError_t make_shared_mapping(const bench *at, object *it) {
  ht_test *t = at->t;
  const hipMemAllocationHandleType type = hipMemHandleTypePosixFileDescriptor;
  physical exported = new_physical(t, at->granule, type), imported = 0;
  int file = -1;
  HT_OK(hipMemExportToShareableHandle(&file, exported, type, 0));
  const hipError_t status =
      hipMemImportFromShareableHandle(&imported, (void *)(intptr_t)file, type);
  close(file);
  HT_OK(hipMemRelease(exported));
  return status ? status : map_and_keep(at, it, imported);
}

static void unmap(const bench *at, object *it) {
  ht_test *t = at->t;
  finish_work(at);
  unmap_and_free(t, it->handle, it->size);
  if (it->way != 1) HT_OK(hipMemRelease((physical)it->part));
}

const object_kind MAPPING = {"mapping", make_mapping, store_mark, fetch_mark, unmap, 2, 70, 70};
const object_kind SHARED_MAPPING = {
    "shared_mapping", make_shared_mapping, store_mark, fetch_mark, unmap, 1, 70, 70};

static hipError_t make_array(const bench *at, object *it) {
  const hipChannelFormatDesc words = {.x = 32, .f = hipChannelFormatKindUnsigned};
  const size_t side = size_for(at, it) > MIB ? 768 : 4;
  const HIP_ARRAY_DESCRIPTOR plane = {side, side, HIP_AD_FORMAT_UNSIGNED_INT32, 1};
  const HIP_ARRAY3D_DESCRIPTOR volume = {side, side, 0, HIP_AD_FORMAT_UNSIGNED_INT32, 1, 0};
  hipArray_t *array = (hipArray_t *)&it->handle;
  if (it->way == 0) return hipMallocArray(array, &words, side, side, hipArrayDefault);
  if (it->way == 1) return hipMalloc3DArray(array, &words, make_hipExtent(side, side, 0), 0);
  return it->way == 2 ? hipArrayCreate((ht_driver_array *)array, &plane)
                      : hipArray3DCreate((ht_driver_array *)array, &volume);
}

static void store_in_array(const bench *at, object *it) {
  ht_test *t = at->t;
  const unsigned *mark = (unsigned *)at->board->marks->buffer->ptr + it->index;
  HT_OK(hipMemcpy2DToArrayAsync(it->handle, WORD, 3, mark, WORD, WORD, 1, hipMemcpyDeviceToDevice,
                                at->stream));
}

static void fetch_from_array(const bench *at, object *it) {
  ht_test *t = at->t;
  HT_OK(hipMemcpy2DFromArrayAsync(cell_at(at->board, it->index), WORD, it->handle, WORD, 3, WORD, 1,
                                  hipMemcpyDeviceToDevice, at->stream));
}

static void free_array(const bench *at, object *it) {
  ht_test *t = at->t;
  finish_work(at);
  HT_OK(it->way < 2 ? hipFreeArray(it->handle) : hipArrayDestroy(it->handle));
}

const object_kind ARRAY = {"array",    make_array, store_in_array, fetch_from_array,
                           free_array, 4,          1100,           PAST_12_BITS};
