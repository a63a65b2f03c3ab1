// A pool's settings, its counters, and the devices that may reach it.
#include "hiptest/reference/memory/pool/pool.h"

static int *switch_attribute(memory_pool *pool, hipMemPoolAttr attribute) {
  switch (attribute) {
    case hipMemPoolReuseFollowEventDependencies:
      return &pool->follow_events;
    case hipMemPoolReuseAllowOpportunistic:
      return &pool->allow_opportunistic;
    case hipMemPoolReuseAllowInternalDependencies:
      return &pool->allow_internal;
    default:
      return NULL;
  }
}

static uint64_t *size_attribute(memory_pool *pool, hipMemPoolAttr attribute) {
  switch (attribute) {
    case hipMemPoolAttrReleaseThreshold:
      return &pool->release_threshold;
    case hipMemPoolAttrReservedMemCurrent:
      return &pool->reserved;
    case hipMemPoolAttrReservedMemHigh:
      return &pool->reserved_high;
    case hipMemPoolAttrUsedMemCurrent:
      return &pool->used;
    case hipMemPoolAttrUsedMemHigh:
      return &pool->used_high;
    default:
      return NULL;
  }
}

static hipError_t get_attribute(memory_pool *pool, hipMemPoolAttr attribute, void *value) {
  if (!handle_is(pool, HANDLE_POOL) || !value) return hipErrorInvalidValue;
  const int *setting = switch_attribute(pool, attribute);
  const uint64_t *size = size_attribute(pool, attribute);
  if (setting) *(int *)value = *setting;
  if (size) *(uint64_t *)value = *size;
  return setting || size ? hipSuccess : hipErrorInvalidValue;
}

hipError_t hipMemPoolGetAttribute(hipMemPool_t pool, hipMemPoolAttr attribute, void *value) {
  return API_CALL(get_attribute(pool, attribute, value));
}

static hipError_t set_attribute(memory_pool *pool, hipMemPoolAttr attribute, const void *value) {
  if (!handle_is(pool, HANDLE_POOL) || !value) return hipErrorInvalidValue;
  int *setting = switch_attribute(pool, attribute);
  const uint64_t *size = value;
  if (setting) {
    *setting = *(const int *)value != 0;
  } else if (attribute == hipMemPoolAttrReleaseThreshold) {
    pool->release_threshold = *size;
  } else if (attribute == hipMemPoolAttrReservedMemHigh && *size == 0) {
    pool->reserved_high = pool->reserved;
  } else if (attribute == hipMemPoolAttrUsedMemHigh && *size == 0) {
    pool->used_high = pool->used;
  } else {
    return hipErrorInvalidValue;
  }
  return hipSuccess;
}

hipError_t hipMemPoolSetAttribute(hipMemPool_t pool, hipMemPoolAttr attribute, void *value) {
  return API_CALL(set_attribute(pool, attribute, value));
}

static hipError_t set_access(memory_pool *pool, const hipMemAccessDesc *list, size_t count) {
  if (!handle_is(pool, HANDLE_POOL) || (count && !list)) return hipErrorInvalidValue;
  for (const hipMemAccessDesc *access = list; count--; access++) {
    TRY(check_location(&access->location));
    const bool allow = access->flags == hipMemAccessFlagsProtReadWrite;
    if (!allow && access->flags != hipMemAccessFlagsProtNone) return hipErrorInvalidValue;
    if (!allow && access->location.id == pool->device) return hipErrorInvalidDevice;
    pool->is_accessible[access->location.id] = allow;
  }
  return hipSuccess;
}

hipError_t hipMemPoolSetAccess(hipMemPool_t mem_pool, const hipMemAccessDesc *desc_list,
                               size_t count) {
  return API_CALL(set_access(mem_pool, desc_list, count));
}

static hipError_t get_access(hipMemAccessFlags *flags, memory_pool *pool,
                             const hipMemLocation *location) {
  if (!flags || !handle_is(pool, HANDLE_POOL)) return hipErrorInvalidValue;
  TRY(check_location(location));
  *flags = pool->is_accessible[location->id] ? hipMemAccessFlagsProtReadWrite
                                             : hipMemAccessFlagsProtNone;
  return hipSuccess;
}

hipError_t hipMemPoolGetAccess(hipMemAccessFlags *flags, hipMemPool_t mem_pool,
                               hipMemLocation *location) {
  return API_CALL(get_access(flags, mem_pool, location));
}
