// A context's limits, flags and hints. Only the heap's limit changes how work runs.
#include "hiptest/reference/core/context.h"
#include "hiptest/reference/core/support.h"
#include "hiptest/reference/launch/heap.h"

// Each thread really has more stack than the largest limit.
enum { DEFAULT_STACK_LIMIT = 1024, STACK_LIMIT_STEP = 16 };

static hipError_t get_limit(size_t *value, enum hipLimit_t limit) {
  if (!value) return hipErrorInvalidValue;
  switch (limit) {
    case hipLimitStackSize:
      *value =
          current_context()->stack_limit ? current_context()->stack_limit : DEFAULT_STACK_LIMIT;
      return hipSuccess;
    case hipLimitMallocHeapSize:
      *value = heap_limit(current_device());
      return hipSuccess;
    default:
      return hipErrorUnsupportedLimit;
  }
}

hipError_t hipDeviceGetLimit(size_t *value, enum hipLimit_t limit) {
  return API_CALL(get_limit(value, limit));
}

static hipError_t set_limit(enum hipLimit_t limit, size_t value) {
  switch (limit) {
    case hipLimitStackSize:
      if (value > MAX_STACK_BYTES) return hipErrorInvalidValue;
      current_context()->stack_limit = round_up(value ? value : 1, STACK_LIMIT_STEP);
      return hipSuccess;
    case hipLimitMallocHeapSize:
      return heap_set_limit(current_device(), value);
    default:
      return hipErrorUnsupportedLimit;
  }
}

hipError_t hipDeviceSetLimit(enum hipLimit_t limit, size_t value) {
  return API_CALL(set_limit(limit, value));
}

static hipError_t get_flags(unsigned *flags) {
  if (!flags) return hipErrorInvalidValue;
  *flags = current_context()->flags;
  return hipSuccess;
}

hipError_t hipGetDeviceFlags(unsigned *flags) {
  return API_CALL(get_flags(flags));
}

hipError_t hipCtxGetFlags(unsigned *flags) {
  return API_CALL(get_flags(flags));
}

hipError_t hipSetDeviceFlags(unsigned flags) {
  return API_CALL(context_set_flags(primary_context(current_device()), flags));
}

static hipError_t get_cache(hipFuncCache_t *config) {
  if (!config) return hipErrorInvalidValue;
  *config = current_context()->cache;
  return hipSuccess;
}

static hipError_t set_cache(hipFuncCache_t config) {
  if (config > hipFuncCachePreferEqual) return hipErrorInvalidValue;
  current_context()->cache = config;
  return hipSuccess;
}

hipError_t hipDeviceGetCacheConfig(hipFuncCache_t *cacheConfig) {
  return API_CALL(get_cache(cacheConfig));
}

hipError_t hipCtxGetCacheConfig(hipFuncCache_t *cacheConfig) {
  return API_CALL(get_cache(cacheConfig));
}

hipError_t hipDeviceSetCacheConfig(hipFuncCache_t cacheConfig) {
  return API_CALL(set_cache(cacheConfig));
}

hipError_t hipCtxSetCacheConfig(hipFuncCache_t cacheConfig) {
  return API_CALL(set_cache(cacheConfig));
}

// The banks are fixed, as on every current GPU.
static hipError_t get_banks(hipSharedMemConfig *config) {
  if (!config) return hipErrorInvalidValue;
  *config = hipSharedMemBankSizeFourByte;
  return hipSuccess;
}

hipError_t hipDeviceGetSharedMemConfig(hipSharedMemConfig *pConfig) {
  return API_CALL(get_banks(pConfig));
}

hipError_t hipCtxGetSharedMemConfig(hipSharedMemConfig *pConfig) {
  return API_CALL(get_banks(pConfig));
}

hipError_t hipDeviceSetSharedMemConfig(hipSharedMemConfig config) {
  return API_CALL(config <= hipSharedMemBankSizeEightByte ? hipSuccess : hipErrorInvalidValue);
}

hipError_t hipCtxSetSharedMemConfig(hipSharedMemConfig config) {
  return API_CALL(config <= hipSharedMemBankSizeEightByte ? hipSuccess : hipErrorInvalidValue);
}

// No profiler is ever attached.
hipError_t hipProfilerStart(void) {
  return API_CALL(hipSuccess);
}

hipError_t hipProfilerStop(void) {
  return API_CALL(hipSuccess);
}
