// Pools that ignore their settings or miscount, and allocations from the wrong pool.
#include "hiptest/faults/kit/fault.h"

static hipError_t pool_ignores_settings(hipMemPool_t pool, hipMemPoolAttr attribute, void *value) {
  (void)pool, (void)attribute, (void)value;
  return ht_fires(hipSuccess);
}

HT_FAULT(pool_ignores_settings, "hipMemPoolSetAttribute does nothing.") {
  ht_hooks.on_hipMemPoolSetAttribute = pool_ignores_settings;
}

static hipError_t release_threshold_is_32_bits(hipMemPool_t pool, hipMemPoolAttr attribute,
                                               void *value) {
  if (!value || attribute != hipMemPoolAttrReleaseThreshold)
    return hipMemPoolSetAttribute(pool, attribute, value);
  uint64_t cut = (uint32_t)(*(uint64_t *)value);
  return ht_fires_on_success(cut != *(uint64_t *)value,
                             hipMemPoolSetAttribute(pool, attribute, &cut));
}

HT_FAULT(release_threshold_is_32_bits, "A pool keeps 32 bits of its release threshold.") {
  ht_hooks.on_hipMemPoolSetAttribute = release_threshold_is_32_bits;
}

static uint64_t counter(hipMemPool_t pool, hipMemPoolAttr attribute) {
  uint64_t value = 0;
  if (pool) (void)hipMemPoolGetAttribute(pool, attribute, &value);
  return value;
}

// The pool gives its counter `given` when it is asked for `asked`.
#define WRONG_COUNTER(name, description, asked, given)                               \
  static hipError_t name(hipMemPool_t pool, hipMemPoolAttr attribute, void *value) { \
    const hipError_t status = hipMemPoolGetAttribute(pool, attribute, value);        \
    if (status != hipSuccess || attribute != (asked)) return status;                 \
    const uint64_t wrong = counter(pool, given);                                     \
    if (ht_fires_if(wrong != *(uint64_t *)value)) *(uint64_t *)value = wrong;        \
    return status;                                                                   \
  }                                                                                  \
  HT_FAULT(name, description) {                                                      \
    ht_hooks.on_hipMemPoolGetAttribute = name;                                       \
  }

WRONG_COUNTER(used_peak_falls_with_frees, "A pool's peak of used memory is its current use.",
              hipMemPoolAttrUsedMemHigh, hipMemPoolAttrUsedMemCurrent)
WRONG_COUNTER(reserved_peak_falls_with_trims,
              "A pool's peak of reserved memory is its current reserve.",
              hipMemPoolAttrReservedMemHigh, hipMemPoolAttrReservedMemCurrent)

static hipError_t used_peak_cannot_be_reset(hipMemPool_t pool, hipMemPoolAttr attribute,
                                            void *value) {
  const bool is_reset = value && attribute == hipMemPoolAttrUsedMemHigh && !*(uint64_t *)value &&
                        counter(pool, attribute) > counter(pool, hipMemPoolAttrUsedMemCurrent);
  return ht_fires_if(is_reset) ? hipSuccess : hipMemPoolSetAttribute(pool, attribute, value);
}

HT_FAULT(used_peak_cannot_be_reset, "Resetting a pool's peak of used memory does nothing.") {
  ht_hooks.on_hipMemPoolSetAttribute = used_peak_cannot_be_reset;
}

static hipError_t trim_keeps_nothing(hipMemPool_t pool, size_t bytes_to_keep) {
  const hipError_t status = hipMemPoolTrimTo(pool, bytes_to_keep);
  if (status != hipSuccess) return status;
  const uint64_t due = counter(pool, hipMemPoolAttrReservedMemCurrent);
  (void)hipMemPoolTrimTo(pool, 0);
  return ht_fires_on_success(counter(pool, hipMemPoolAttrReservedMemCurrent) < due, status);
}

HT_FAULT(trim_keeps_nothing, "hipMemPoolTrimTo ignores how much it is to keep.") {
  ht_hooks.on_hipMemPoolTrimTo = trim_keeps_nothing;
}

// The last pool that a scenario set a threshold on.
static hipMemPool_t retaining;

static hipError_t note_threshold(hipMemPool_t pool, hipMemPoolAttr attribute, void *value) {
  const hipError_t status = hipMemPoolSetAttribute(pool, attribute, value);
  if (status == hipSuccess && attribute == hipMemPoolAttrReleaseThreshold) retaining = pool;
  return status;
}

static hipError_t destroy_noted(hipMemPool_t pool) {
  if (pool == retaining) retaining = NULL;
  return hipMemPoolDestroy(pool);
}

static hipError_t synchronize_and_trim(hipStream_t stream) {
  const hipError_t status = hipStreamSynchronize(stream);
  const uint64_t due = counter(retaining, hipMemPoolAttrReservedMemCurrent);
  if (due) (void)hipMemPoolTrimTo(retaining, 0);
  return ht_fires_on_success(counter(retaining, hipMemPoolAttrReservedMemCurrent) < due, status);
}

HT_FAULT(synchronizing_trims_below_threshold,
         "A pool gives memory back although its threshold says to keep it.") {
  retaining = NULL;
  ht_hooks.on_hipMemPoolSetAttribute = note_threshold;
  ht_hooks.on_hipMemPoolDestroy = destroy_noted;
  ht_hooks.on_hipStreamSynchronize = synchronize_and_trim;
}

static hipError_t pool_ignores_access(hipMemPool_t pool, const hipMemAccessDesc *list,
                                      size_t count) {
  (void)pool, (void)list, (void)count;
  return ht_fires(hipSuccess);
}

HT_FAULT(pool_ignores_access, "hipMemPoolSetAccess does nothing.") {
  ht_hooks.on_hipMemPoolSetAccess = pool_ignores_access;
}

static hipError_t current_pool_is_ignored(int device, hipMemPool_t pool) {
  (void)device, (void)pool;
  return ht_fires(hipSuccess);
}

HT_FAULT(current_pool_is_ignored, "hipDeviceSetMemPool does nothing.") {
  ht_hooks.on_hipDeviceSetMemPool = current_pool_is_ignored;
}

static hipError_t malloc_async_ignores_current_pool(void **ptr, size_t size, hipStream_t stream) {
  int device = 0;
  hipMemPool_t current = NULL, standard = NULL;
  (void)hipGetDevice(&device);
  (void)hipDeviceGetMemPool(&current, device);
  (void)hipDeviceGetDefaultMemPool(&standard, device);
  if (current == standard) return hipMallocAsync(ptr, size, stream);
  return ht_fires_on_success(size, hipMallocFromPoolAsync(ptr, size, standard, stream));
}

HT_FAULT(malloc_async_ignores_current_pool,
         "hipMallocAsync uses the default pool when another is current.") {
  ht_hooks.on_hipMallocAsync = malloc_async_ignores_current_pool;
}

static hipError_t small_pool_requests_use_current_pool(void **ptr, size_t size, hipMemPool_t pool,
                                                       hipStream_t stream) {
  int device = 0;
  hipMemPool_t used = pool;
  (void)hipGetDevice(&device);
  if (pool && size && size < 4 * KIB) (void)hipDeviceGetMemPool(&used, device);
  return ht_fires_on_success(used != pool, hipMallocFromPoolAsync(ptr, size, used, stream));
}

HT_FAULT(small_pool_requests_use_current_pool,
         "hipMallocFromPoolAsync serves less than 4 KiB from the device's pool.") {
  ht_hooks.on_hipMallocFromPoolAsync = small_pool_requests_use_current_pool;
}

static hipError_t used_memory_can_be_set(hipMemPool_t pool, hipMemPoolAttr attribute, void *value) {
  return ht_excuse(attribute == hipMemPoolAttrUsedMemCurrent,
                   hipMemPoolSetAttribute(pool, attribute, value));
}

HT_FAULT(used_memory_can_be_set, "Setting a pool's count of used memory reports success.") {
  ht_hooks.on_hipMemPoolSetAttribute = used_memory_can_be_set;
}
