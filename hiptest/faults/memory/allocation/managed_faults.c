// Faults of advice about managed memory, of its range queries, and of prefetching and attaching it.
#include "hiptest/faults/kit/fault.h"
#include "hiptest/faults/kit/pointers.h"

static hipError_t advice_is_ignored(const void *ptr, size_t size, hipMemoryAdvise advice,
                                    int device) {
  (void)ptr, (void)size, (void)advice, (void)device;
  return ht_fires(hipSuccess);
}

HT_FAULT(advice_is_ignored, "hipMemAdvise does nothing.") {
  ht_hooks.on_hipMemAdvise = advice_is_ignored;
}

// Advice about managed memory does nothing where `when` holds.
#define IGNORED_ADVICE(name, description, when)                                              \
  static hipError_t name(const void *ptr, size_t size, hipMemoryAdvise advice, int device) { \
    const bool is_ignored = (when) && size && ht_residence_of(ptr) == HT_IS_MANAGED;         \
    return ht_fires_if(is_ignored) ? hipSuccess : hipMemAdvise(ptr, size, advice, device);   \
  }                                                                                          \
  HT_FAULT(name, description) {                                                              \
    ht_hooks.on_hipMemAdvise = name;                                                         \
  }

IGNORED_ADVICE(read_mostly_cannot_be_unset, "hipMemAdviseUnsetReadMostly does nothing.",
               advice == hipMemAdviseUnsetReadMostly)
IGNORED_ADVICE(accessed_by_cannot_be_unset, "hipMemAdviseUnsetAccessedBy does nothing.",
               advice == hipMemAdviseUnsetAccessedBy)
IGNORED_ADVICE(host_cannot_be_preferred, "Advice to prefer the host does nothing.",
               advice == hipMemAdviseSetPreferredLocation && device == hipCpuDeviceId)
IGNORED_ADVICE(advice_below_a_page_is_ignored, "Advice for less than a page is rounded to nothing.",
               size < 4 * KIB)

static hipError_t advice_starts_at_allocation_base(const void *ptr, size_t size,
                                                   hipMemoryAdvise advice, int device) {
  const size_t offset =
      size && ht_residence_of(ptr) == HT_IS_MANAGED ? ht_offset_in_allocation(ptr) : 0;
  return ht_fires_on_success(
      offset >= 4 * KIB, hipMemAdvise((const char *)ptr - offset, size + offset, advice, device));
}

HT_FAULT(advice_starts_at_allocation_base, "Advice for a part also covers the pages before it.") {
  ht_hooks.on_hipMemAdvise = advice_starts_at_allocation_base;
}

static hipError_t preferring_clears_read_mostly(const void *ptr, size_t size,
                                                hipMemoryAdvise advice, int device) {
  int was_set = 0;
  const hipError_t status = hipMemAdvise(ptr, size, advice, device);
  if (status == hipSuccess && advice == hipMemAdviseSetPreferredLocation) {
    (void)hipMemRangeGetAttribute(&was_set, sizeof was_set, hipMemRangeAttributeReadMostly, ptr,
                                  size);
  }
  return ht_fires_if(was_set) ? hipMemAdvise(ptr, size, hipMemAdviseUnsetReadMostly, device)
                              : status;
}

HT_FAULT(preferring_clears_read_mostly, "Setting a preferred location clears read-mostly.") {
  ht_hooks.on_hipMemAdvise = preferring_clears_read_mostly;
}

static hipError_t range_query_reads_first_page(void *value, size_t value_size,
                                               hipMemRangeAttribute attribute, const void *ptr,
                                               size_t size) {
  const hipError_t status = hipMemRangeGetAttribute(value, value_size, attribute, ptr, size);
  if (status != hipSuccess || value_size != sizeof(int)) return status;
  const int whole = *(int *)value;
  (void)hipMemRangeGetAttribute(value, value_size, attribute, ptr, 1);
  return ht_fires_on_success(whole != *(int *)value, status);
}

HT_FAULT(range_query_reads_first_page,
         "hipMemRangeGetAttribute answers for the first page of a mixed range.") {
  ht_hooks.on_hipMemRangeGetAttribute = range_query_reads_first_page;
}

static hipError_t accessed_by_pads_with_zero(void *value, size_t value_size,
                                             hipMemRangeAttribute attribute, const void *ptr,
                                             size_t size) {
  const hipError_t status = hipMemRangeGetAttribute(value, value_size, attribute, ptr, size);
  if (status != hipSuccess || attribute != hipMemRangeAttributeAccessedBy) return status;
  int *devices = value;
  for (size_t i = 1; i < value_size / sizeof *devices; i++) {
    if (ht_fires_if(devices[i] == hipInvalidDeviceId)) devices[i] = 0;
  }
  return status;
}

HT_FAULT(accessed_by_pads_with_zero, "The accessed-by list is padded with 0, which is a device.") {
  ht_hooks.on_hipMemRangeGetAttribute = accessed_by_pads_with_zero;
}

static hipError_t range_attribute_list_answers_first(void **values, size_t *sizes,
                                                     hipMemRangeAttribute *attributes, size_t count,
                                                     const void *ptr, size_t size) {
  return ht_fires_on_success(count > 1, hipMemRangeGetAttributes(values, sizes, attributes,
                                                                 count > 1 ? 1 : count, ptr, size));
}

HT_FAULT(range_attribute_list_answers_first,
         "hipMemRangeGetAttributes answers its first attribute only.") {
  ht_hooks.on_hipMemRangeGetAttributes = range_attribute_list_answers_first;
}

static hipError_t prefetch_is_ignored(const void *ptr, size_t size, int device,
                                      hipStream_t stream) {
  (void)ptr, (void)size, (void)device, (void)stream;
  return ht_fires(hipSuccess);
}

HT_FAULT(prefetch_is_ignored, "hipMemPrefetchAsync does nothing.") {
  ht_hooks.on_hipMemPrefetchAsync = prefetch_is_ignored;
}

static hipError_t prefetch_to_host_goes_to_device(const void *ptr, size_t size, int device,
                                                  hipStream_t stream) {
  const bool is_host = device == hipCpuDeviceId;
  return ht_fires_on_success(is_host && size,
                             hipMemPrefetchAsync(ptr, size, is_host ? 0 : device, stream));
}

HT_FAULT(prefetch_to_host_goes_to_device, "A prefetch to the host goes to device 0.") {
  ht_hooks.on_hipMemPrefetchAsync = prefetch_to_host_goes_to_device;
}

static hipError_t prefetch_omits_partial_page(const void *ptr, size_t size, int device,
                                              hipStream_t stream) {
  const size_t lost = size > 4 * KIB ? ((uintptr_t)ptr + size) % (4 * KIB) : 0;
  return ht_fires_on_success(lost, hipMemPrefetchAsync(ptr, size - lost, device, stream));
}

HT_FAULT(prefetch_omits_partial_page, "A prefetch leaves out its last partial page.") {
  ht_hooks.on_hipMemPrefetchAsync = prefetch_omits_partial_page;
}

static hipError_t refuse_attach(hipStream_t stream, hipDeviceptr_t *ptr, size_t size,
                                unsigned flags) {
  return size ? hipStreamAttachMemAsync(stream, ptr, size, flags) : ht_fires(hipErrorInvalidValue);
}

HT_FAULT(attach_refuses_length_zero,
         "A length of 0 is refused, and not taken for the whole block.") {
  ht_hooks.on_hipStreamAttachMemAsync = refuse_attach;
}

static hipMemLocation as_device(hipMemLocation location) {
  if (ht_fires_if(location.type == HT_LOCATION_HOST)) location.type = hipMemLocationTypeDevice;
  return location;
}

static hipError_t advice_v2_takes_host_for_device(const void *ptr, size_t size,
                                                  hipMemoryAdvise advice, hipMemLocation location) {
  return hipMemAdvise_v2(ptr, size, advice, as_device(location));
}

HT_FAULT(advice_v2_takes_host_for_device, "hipMemAdvise_v2 reads only the location's id.") {
  ht_hooks.on_hipMemAdvise_v2 = advice_v2_takes_host_for_device;
}

static hipError_t prefetch_v2_takes_host_for_device(const void *ptr, size_t size,
                                                    hipMemLocation location, unsigned flags,
                                                    hipStream_t stream) {
  return hipMemPrefetchAsync_v2(ptr, size, as_device(location), flags, stream);
}

HT_FAULT(prefetch_v2_takes_host_for_device,
         "hipMemPrefetchAsync_v2 reads only the location's id.") {
  ht_hooks.on_hipMemPrefetchAsync_v2 = prefetch_v2_takes_host_for_device;
}

static hipError_t prefetch_v2_flags_are_unchecked(const void *ptr, size_t size,
                                                  hipMemLocation location, unsigned flags,
                                                  hipStream_t stream) {
  return ht_fires_on_success(flags, hipMemPrefetchAsync_v2(ptr, size, location, 0, stream));
}

HT_FAULT(prefetch_v2_flags_are_unchecked, "hipMemPrefetchAsync_v2 ignores its flags.") {
  ht_hooks.on_hipMemPrefetchAsync_v2 = prefetch_v2_flags_are_unchecked;
}
