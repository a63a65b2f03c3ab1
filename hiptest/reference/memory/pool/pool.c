// A pool is an account. Each allocation gets fresh storage, so a use after free cannot hide in
// memory that was recycled.
#include "hiptest/reference/memory/pool/pool.h"

#include <stdlib.h>

#include "hiptest/reference/core/support.h"
#include "hiptest/reference/graph/capture.h"

enum { RESERVE_STEP = 2 << 20 };

static LIST_HEAD(, ihipMemPoolHandle_t) pools;
static memory_pool *default_pools[MAX_DEVICES];
static memory_pool *chosen_pools[MAX_DEVICES];

memory_pool *pool_new(int device) {
  memory_pool *pool = new_zeroed(sizeof *pool);
  pool->device = device;
  pool->is_accessible[device] = true;
  pool->follow_events = pool->allow_opportunistic = pool->allow_internal = 1;
  handle_open(&pool->handle, HANDLE_POOL);
  LIST_INSERT_HEAD(&pools, pool, link);
  return pool;
}

static memory_pool *default_pool(int device) {
  if (!default_pools[device]) default_pools[device] = pool_new(device);
  return default_pools[device];
}

memory_pool *pool_current(int device) {
  return chosen_pools[device] ? chosen_pools[device] : default_pool(device);
}

static void trim(memory_pool *pool, uint64_t bytes_to_keep) {
  if (bytes_to_keep >= pool->reserved) return;
  size_t kept = round_up(bytes_to_keep > pool->used ? bytes_to_keep : pool->used, RESERVE_STEP);
  device_memory_give_back(pool->device, pool->reserved - kept);
  pool->reserved = kept;
}

void pools_release_excess(void) {
  memory_pool *pool;
  LIST_FOREACH(pool, &pools, link) trim(pool, pool->release_threshold);
}

static void free_if_finished(memory_pool *pool) {
  if (!pool->is_destroyed || pool->used > 0) return;
  trim(pool, 0);
  LIST_REMOVE(pool, link);
  free(pool);
}

void pool_release(allocation *memory) {
  if (memory->graph_block) {
    graph_block_free(memory);
    return;
  }
  memory_pool *pool = memory->pool;
  if (pool) pool->used -= memory->size;
  allocation_destroy(memory);
  if (pool) free_if_finished(pool);
}

static hipError_t get_pool(hipMemPool_t *result, int device, memory_pool *(*choose)(int)) {
  if (!result) return hipErrorInvalidValue;
  TRY(check_device(device));
  *result = choose(device);
  return hipSuccess;
}

hipError_t hipDeviceGetDefaultMemPool(hipMemPool_t *pool, int device) {
  return API_CALL(get_pool(pool, device, default_pool));
}

hipError_t hipDeviceGetMemPool(hipMemPool_t *pool, int device) {
  return API_CALL(get_pool(pool, device, pool_current));
}

static hipError_t choose_pool(int device, memory_pool *pool) {
  TRY(check_device(device));
  if (!handle_is(pool, HANDLE_POOL) || pool->device != device) return hipErrorInvalidValue;
  TRY(capture_check_pools_and_advice());
  chosen_pools[device] = pool;
  return hipSuccess;
}

hipError_t hipDeviceSetMemPool(int device, hipMemPool_t pool) {
  return API_CALL(choose_pool(device, pool));
}

static hipError_t create_pool(hipMemPool_t *result, const hipMemPoolProps *properties) {
  if (!result || !properties || properties->allocType != hipMemAllocationTypePinned ||
      properties->location.type != hipMemLocationTypeDevice ||
      check_device(properties->location.id) != hipSuccess) {
    return hipErrorInvalidValue;
  }
  if (properties->handleTypes & ~hipMemHandleTypePosixFileDescriptor) return hipErrorNotSupported;
  TRY(capture_check_pools_and_advice());
  *result = pool_new(properties->location.id);
  (*result)->is_exportable = properties->handleTypes != hipMemHandleTypeNone;
  return hipSuccess;
}

hipError_t hipMemPoolCreate(hipMemPool_t *pool, const hipMemPoolProps *pool_props) {
  return API_CALL(create_pool(pool, pool_props));
}

static hipError_t destroy_pool(memory_pool *pool) {
  if (!handle_is(pool, HANDLE_POOL) || pool == default_pools[pool->device]) {
    return hipErrorInvalidValue;
  }
  TRY(capture_check_pools_and_advice());
  if (chosen_pools[pool->device] == pool) chosen_pools[pool->device] = NULL;
  handle_close(&pool->handle);
  pool->is_destroyed = true;
  free_if_finished(pool);
  return hipSuccess;
}

hipError_t hipMemPoolDestroy(hipMemPool_t pool) {
  return API_CALL(destroy_pool(pool));
}

static hipError_t trim_pool(memory_pool *pool, size_t bytes_to_keep) {
  if (!handle_is(pool, HANDLE_POOL)) return hipErrorInvalidValue;
  trim(pool, bytes_to_keep);
  return hipSuccess;
}

hipError_t hipMemPoolTrimTo(hipMemPool_t pool, size_t min_bytes_to_hold) {
  return API_CALL(trim_pool(pool, min_bytes_to_hold));
}

hipError_t pool_allocate(memory_pool *pool, size_t size, void **pointer) {
  if (size > DEVICE_MEMORY_BYTES) return hipErrorOutOfMemory;
  size_t needed = round_up(pool->used + size, RESERVE_STEP);
  size_t growth = needed > pool->reserved ? needed - pool->reserved : 0;
  TRY(device_memory_take(pool->device, growth));
  allocation wanted = {.size = size, .kind = MEMORY_DEVICE, .device = pool->device, .pool = pool};
  allocation *memory;
  hipError_t status = allocation_create(wanted, &memory);
  if (status != hipSuccess) {
    device_memory_give_back(pool->device, growth);
    return status;
  }
  pool->reserved += growth;
  pool->used += size;
  if (pool->reserved > pool->reserved_high) pool->reserved_high = pool->reserved;
  if (pool->used > pool->used_high) pool->used_high = pool->used;
  *pointer = memory->base;
  return hipSuccess;
}
