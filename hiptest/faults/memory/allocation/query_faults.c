// Wrong answers about pointers and memory.
#include "hiptest/faults/kit/fault.h"
#include "hiptest/faults/kit/pointers.h"

// Where `when` holds of the answer `a` about `ptr`, `change` alters it.
#define WRONG_ATTRIBUTES(name, description, when, change)             \
  static hipError_t name(hipPointerAttribute_t *a, const void *ptr) { \
    const hipError_t status = hipPointerGetAttributes(a, ptr);        \
    if (ht_fires_if(status == hipSuccess && (when))) (change);        \
    return status;                                                    \
  }                                                                   \
  HT_FAULT(name, description) {                                       \
    ht_hooks.on_hipPointerGetAttributes = name;                       \
  }

WRONG_ATTRIBUTES(managed_memory_has_no_host_pointer,
                 "hipPointerGetAttributes gives no host pointer for managed memory.",
                 a->hostPointer != NULL && ht_residence_of(ptr) == HT_IS_MANAGED,
                 a->hostPointer = NULL)
WRONG_ATTRIBUTES(device_memory_has_host_pointer,
                 "hipPointerGetAttributes gives a host pointer for device memory.",
                 !a->hostPointer && ht_residence_of(ptr) == HT_IS_DEVICE,
                 a->hostPointer = a->devicePointer)
WRONG_ATTRIBUTES(pinned_memory_is_called_device,
                 "hipPointerGetAttributes calls pinned memory device memory.",
                 ht_residence_of(ptr) == HT_IS_PINNED, a->HT_POINTER_TYPE = hipMemoryTypeDevice)
WRONG_ATTRIBUTES(every_pointer_is_on_device_0,
                 "hipPointerGetAttributes names device 0 for another device's memory.",
                 a->device > 0, a->device = 0)

static hipError_t describe_base(hipPointerAttribute_t *attributes, const void *ptr) {
  hipDeviceptr_t base;
  size_t size;
  if (hipMemGetAddressRange(&base, &size, (hipDeviceptr_t)ptr) != hipSuccess || (void *)base == ptr)
    return hipPointerGetAttributes(attributes, ptr);
  return ht_fires(hipPointerGetAttributes(attributes, (void *)base));
}

HT_FAULT(attributes_describe_base, "hipPointerGetAttributes drops an interior pointer's offset.") {
  ht_hooks.on_hipPointerGetAttributes = describe_base;
}
HT_FAULT_ALIAS(attributes_give_allocation_base, attributes_describe_base);

static hipError_t describe_as_pinned(hipPointerAttribute_t *attributes, const void *ptr) {
  if (hipPointerGetAttributes(attributes, ptr) == hipSuccess && attributes->devicePointer)
    return hipSuccess;
  attributes->HT_POINTER_TYPE = hipMemoryTypeHost;
  return ht_fires(hipSuccess);
}

HT_FAULT(pageable_is_called_pinned, "hipPointerGetAttributes takes unknown memory for pinned.") {
  ht_hooks.on_hipPointerGetAttributes = describe_as_pinned;
}

static hipError_t know_only_base(void *value, hipPointer_attribute attribute, hipDeviceptr_t ptr) {
  return (uintptr_t)ptr % 2 ? ht_fires(hipErrorInvalidValue)
                            : hipPointerGetAttribute(value, attribute, ptr);
}

HT_FAULT(attribute_refuses_odd_address, "hipPointerGetAttribute does not know an odd address.") {
  ht_hooks.on_hipPointerGetAttribute = know_only_base;
}

static hipError_t buffer_ids_are_addresses(void *value, hipPointer_attribute attribute,
                                           hipDeviceptr_t ptr) {
  const hipError_t status = hipPointerGetAttribute(value, attribute, ptr);
  if (ht_fires_if(status == hipSuccess && attribute == HIP_POINTER_ATTRIBUTE_BUFFER_ID)) {
    *(unsigned long long *)value = (uintptr_t)ptr - ht_offset_in_allocation(ht_bytes_at(ptr));
  }
  return status;
}

HT_FAULT(buffer_ids_are_addresses,
         "A buffer's id is its address, so a later allocation may repeat it.") {
  ht_hooks.on_hipPointerGetAttribute = buffer_ids_are_addresses;
}

static hipError_t range_size_is_in_whole_pages(void *value, hipPointer_attribute attribute,
                                               hipDeviceptr_t ptr) {
  const hipError_t status = hipPointerGetAttribute(value, attribute, ptr);
  size_t *size = value;
  if (ht_fires_if(status == hipSuccess && attribute == HIP_POINTER_ATTRIBUTE_RANGE_SIZE &&
                  *size % (4 * KIB)))
    *size += 4 * KIB - *size % (4 * KIB);
  return status;
}

HT_FAULT(range_size_is_in_whole_pages, "The range size attribute is rounded up to 4 KiB.") {
  ht_hooks.on_hipPointerGetAttribute = range_size_is_in_whole_pages;
}

static hipError_t attribute_list_loses_its_last(unsigned count, hipPointer_attribute *attributes,
                                                void **values, hipDeviceptr_t ptr) {
  return ht_fires_on_success(
      count > 1, hipDrvPointerGetAttributes(count - (count > 1), attributes, values, ptr));
}

HT_FAULT(attribute_list_loses_its_last,
         "hipDrvPointerGetAttributes does not answer the last of several attributes.") {
  ht_hooks.on_hipDrvPointerGetAttributes = attribute_list_loses_its_last;
}

static hipError_t round_size(size_t *size, hipError_t status) {
  if (status != hipSuccess || !size || *size % 4096 == 0) return status;
  *size = *size / 4096 * 4096;
  return ht_fires(status);
}

static hipError_t range_in_pages(hipDeviceptr_t *base, size_t *size, hipDeviceptr_t ptr) {
  return round_size(size, hipMemGetAddressRange(base, size, ptr));
}

static hipError_t info_in_pages(void *ptr, size_t *size) {
  return round_size(size, hipMemPtrGetInfo(ptr, size));
}

HT_FAULT(size_is_reported_in_pages, "An allocation's size is rounded down to pages.") {
  ht_hooks.on_hipMemGetAddressRange = range_in_pages;
  ht_hooks.on_hipMemPtrGetInfo = info_in_pages;
}

static hipError_t address_range_counts_from_pointer(hipDeviceptr_t *base, size_t *size,
                                                    hipDeviceptr_t ptr) {
  const hipError_t status = hipMemGetAddressRange(base, size, ptr);
  const size_t offset =
      status == hipSuccess && size ? ht_offset_in_allocation(ht_bytes_at(ptr)) : 0;
  if (ht_fires_if(offset) && size) *size -= offset;
  return status;
}

HT_FAULT(address_range_counts_from_pointer,
         "hipMemGetAddressRange gives the size that is left after the pointer.") {
  ht_hooks.on_hipMemGetAddressRange = address_range_counts_from_pointer;
}

static hipError_t address_range_excludes_last_byte(hipDeviceptr_t *base, size_t *size,
                                                   hipDeviceptr_t ptr) {
  const hipError_t status = hipMemGetAddressRange(base, size, ptr);
  const bool is_last =
      status == hipSuccess && base && size && ht_bytes_at(ptr) == ht_bytes_at(*base) + *size - 1;
  return ht_fires_if(is_last) ? hipErrorNotFound : status;
}

HT_FAULT(address_range_excludes_last_byte,
         "hipMemGetAddressRange does not know an allocation's last byte.") {
  ht_hooks.on_hipMemGetAddressRange = address_range_excludes_last_byte;
}

static hipError_t alias_of_page(void **device_ptr, void *ptr, unsigned flags) {
  const hipError_t status = hipHostGetDevicePointer(device_ptr, ptr, flags);
  if (status != hipSuccess || (uintptr_t)ptr % 2 == 0) return status;
  *device_ptr = (char *)*device_ptr - 1;
  return ht_fires(status);
}

HT_FAULT(device_pointer_is_rounded, "hipHostGetDevicePointer rounds an odd address down.") {
  ht_hooks.on_hipHostGetDevicePointer = alias_of_page;
}

static hipError_t device_alias_rounds_to_page(void **alias, void *ptr, unsigned flags) {
  char *page = (char *)ptr - (uintptr_t)ptr % (4 * KIB);
  const bool is_lost =
      ptr && page != ptr && ht_residence_of(page) == HT_IS_PINNED && ht_extent_holds(ptr, page, 1);
  return ht_fires_on_success(is_lost, hipHostGetDevicePointer(alias, is_lost ? page : ptr, flags));
}

HT_FAULT(device_alias_rounds_to_page, "hipHostGetDevicePointer drops the offset within a page.") {
  ht_hooks.on_hipHostGetDevicePointer = device_alias_rounds_to_page;
}

static hipError_t device_alias_flags_are_unchecked(void **alias, void *ptr, unsigned flags) {
  return ht_fires_on_success(flags, hipHostGetDevicePointer(alias, ptr, 0));
}

HT_FAULT(device_alias_flags_are_unchecked, "hipHostGetDevicePointer accepts flags other than 0.") {
  ht_hooks.on_hipHostGetDevicePointer = device_alias_flags_are_unchecked;
}

static hipError_t free_memory_is_the_total(size_t *free_bytes, size_t *total) {
  const hipError_t status = hipMemGetInfo(free_bytes, total);
  if (status == hipSuccess && free_bytes && total && ht_fires_if(*free_bytes != *total))
    *free_bytes = *total;
  return status;
}

HT_FAULT(free_memory_is_the_total, "hipMemGetInfo reports all memory as free.") {
  ht_hooks.on_hipMemGetInfo = free_memory_is_the_total;
}

static hipError_t sync_memops_cannot_be_cleared(const void *value, hipPointer_attribute attribute,
                                                hipDeviceptr_t ptr) {
  const bool clears =
      attribute == HIP_POINTER_ATTRIBUTE_SYNC_MEMOPS && value && !*(const int *)value;
  return ht_fires_if(clears) ? hipSuccess : hipPointerSetAttribute(value, attribute, ptr);
}

HT_FAULT(sync_memops_cannot_be_cleared,
         "hipPointerSetAttribute can only switch synchronous operations on.") {
  ht_hooks.on_hipPointerSetAttribute = sync_memops_cannot_be_cleared;
}
