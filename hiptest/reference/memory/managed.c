// Advice about managed memory. It is remembered page by page, and moves nothing.
#include "hiptest/reference/core/support.h"
#include "hiptest/reference/graph/capture.h"
#include "hiptest/reference/memory/storage.h"
#include "hiptest/reference/stream/stream.h"

typedef struct page_advice {
  int read_mostly;
  int preferred_location;
  int last_prefetch_location;
  unsigned accessed_by;  // Bit 0 is the host, and bit 1 device 0.
} page_advice;

typedef struct {
  page_advice *begin, *end;
} page_range;

static hipError_t find_pages(const void *start, size_t size, page_range *pages) {
  memory_kind kind;
  TRY(classify_range(start, size, &kind));
  if (kind != MEMORY_MANAGED || size == 0) return hipErrorInvalidValue;
  allocation *memory = allocation_find(start, 1);
  if (!memory->advice) {
    const size_t count = round_up(memory->size, PAGE_BYTES) / PAGE_BYTES;
    memory->advice = new_zeroed(count * sizeof *memory->advice);
    for (size_t i = 0; i < count; i++) {
      memory->advice[i].preferred_location = hipInvalidDeviceId;
      memory->advice[i].last_prefetch_location = hipInvalidDeviceId;
    }
  }
  const size_t offset = (const char *)start - memory->base;
  *pages = (page_range){memory->advice + offset / PAGE_BYTES,
                        memory->advice + (offset + size - 1) / PAGE_BYTES + 1};
  return hipSuccess;
}

static hipError_t check_processor(int device) {
  return device == hipCpuDeviceId ? hipSuccess : check_device(device);
}

static hipError_t advise_page(page_advice *page, hipMemoryAdvise advice, int device) {
  switch (advice) {
    case hipMemAdviseSetReadMostly:
    case hipMemAdviseUnsetReadMostly:
      page->read_mostly = advice == hipMemAdviseSetReadMostly;
      return hipSuccess;
    case hipMemAdviseSetPreferredLocation:
      TRY(check_processor(device));
      page->preferred_location = device;
      return hipSuccess;
    case hipMemAdviseUnsetPreferredLocation:
      page->preferred_location = hipInvalidDeviceId;
      return hipSuccess;
    case hipMemAdviseSetAccessedBy:
      TRY(check_processor(device));
      page->accessed_by |= 1U << (device + 1);
      return hipSuccess;
    case hipMemAdviseUnsetAccessedBy:
      TRY(check_processor(device));
      page->accessed_by &= ~(1U << (device + 1));
      return hipSuccess;
    default:
      return hipErrorInvalidValue;
  }
}

static hipError_t advise(const void *start, size_t size, hipMemoryAdvise advice, int device) {
  page_range pages;
  TRY(find_pages(start, size, &pages));
  TRY(capture_check_pools_and_advice());
  for (page_advice *page = pages.begin; page < pages.end; page++)
    TRY(advise_page(page, advice, device));
  return hipSuccess;
}

hipError_t hipMemAdvise(const void *dev_ptr, size_t count, hipMemoryAdvise advice, int device) {
  return API_CALL(advise(dev_ptr, count, advice, device));
}

static hipError_t prefetch(const void *start, size_t size, int device, hipStream_t handle) {
  stream *queue;
  TRY(stream_for_work(handle, &queue));
  page_range pages;
  TRY(find_pages(start, size, &pages));
  TRY(check_processor(device));
  for (page_advice *page = pages.begin; page < pages.end; page++)
    page->last_prefetch_location = device;
  stream_submit(queue, (operation){.kind = OPERATION_MARKER});
  return hipSuccess;
}

hipError_t hipMemPrefetchAsync(const void *dev_ptr, size_t count, int device,
                               hipStream_t stream_handle) {
  return API_CALL(prefetch(dev_ptr, count, device, stream_handle));
}

#if HAS_ADVICE_BY_LOCATION
// The host has one NUMA node. No call accepts hipInvalidDeviceId as a place for memory.
static int processor_at(hipMemLocation location) {
  if (location.type == hipMemLocationTypeDevice)
    return location.id < 0 ? hipInvalidDeviceId : location.id;
  const bool is_host = location.type == hipMemLocationTypeHost ||
                       location.type == hipMemLocationTypeHostNumaCurrent ||
                       (location.type == hipMemLocationTypeHostNuma && location.id == 0);
  return is_host ? hipCpuDeviceId : hipInvalidDeviceId;
}

hipError_t hipMemAdvise_v2(const void *dev_ptr, size_t count, hipMemoryAdvise advice,
                           hipMemLocation location) {
  return hipMemAdvise(dev_ptr, count, advice, processor_at(location));
}

hipError_t hipMemPrefetchAsync_v2(const void *dev_ptr, size_t count, hipMemLocation location,
                                  unsigned flags, hipStream_t stream_handle) {
  return API_CALL(flags ? hipErrorInvalidValue
                        : prefetch(dev_ptr, count, processor_at(location), stream_handle));
}
#endif

// What holds for every page of the range.
static page_advice common_advice(page_range pages) {
  page_advice common = *pages.begin;
  for (const page_advice *page = pages.begin; page < pages.end; page++) {
    common.read_mostly &= page->read_mostly;
    common.accessed_by &= page->accessed_by;
    if (page->preferred_location != common.preferred_location)
      common.preferred_location = hipInvalidDeviceId;
    if (page->last_prefetch_location != common.last_prefetch_location)
      common.last_prefetch_location = hipInvalidDeviceId;
  }
  return common;
}

static void list_processors(int *list, size_t count, unsigned accessed_by) {
  for (size_t i = 0; i < count; i++, accessed_by &= accessed_by - 1) {
    list[i] = accessed_by ? __builtin_ctz(accessed_by) - 1 : hipInvalidDeviceId;
  }
}

static hipError_t query(int *value, size_t value_size, hipMemRangeAttribute attribute,
                        const void *start, size_t size) {
  page_range pages;
  TRY(find_pages(start, size, &pages));
  const bool is_list = attribute == hipMemRangeAttributeAccessedBy;
  if (!value || !value_size || value_size % sizeof(int) || (!is_list && value_size > sizeof(int)))
    return hipErrorInvalidValue;
  const page_advice common = common_advice(pages);
  if (is_list) {
    list_processors(value, value_size / sizeof(int), common.accessed_by);
  } else if (attribute == hipMemRangeAttributeReadMostly) {
    *value = common.read_mostly;
  } else if (attribute == hipMemRangeAttributePreferredLocation) {
    *value = common.preferred_location;
  } else if (attribute == hipMemRangeAttributeLastPrefetchLocation) {
    *value = common.last_prefetch_location;
  } else {
    return hipErrorInvalidValue;
  }
  return hipSuccess;
}

hipError_t hipMemRangeGetAttribute(void *data, size_t data_size, hipMemRangeAttribute attribute,
                                   const void *dev_ptr, size_t count) {
  return API_CALL(query(data, data_size, attribute, dev_ptr, count));
}

static hipError_t query_each(void **values, const size_t *value_sizes,
                             const hipMemRangeAttribute *attributes, size_t count,
                             const void *start, size_t size) {
  if (!values || !value_sizes || !attributes || count == 0) return hipErrorInvalidValue;
  for (size_t i = 0; i < count; i++)
    TRY(query(values[i], value_sizes[i], attributes[i], start, size));
  return hipSuccess;
}

hipError_t hipMemRangeGetAttributes(void **data, size_t *data_sizes,
                                    hipMemRangeAttribute *attributes, size_t num_attributes,
                                    const void *dev_ptr, size_t count) {
  return API_CALL(query_each(data, data_sizes, attributes, num_attributes, dev_ptr, count));
}

static hipError_t attach(hipStream_t handle, const void *start, size_t size, unsigned flags) {
  stream *queue;
  TRY(stream_for_work(handle, &queue));
  const allocation *memory = allocation_to_free(start);
  if (!memory || memory->kind != MEMORY_MANAGED || (size && size != memory->size))
    return hipErrorInvalidValue;
  const bool is_single = flags == hipMemAttachSingle && queue->kind != STREAM_NULL;
  if (!is_single && flags != hipMemAttachGlobal && flags != hipMemAttachHost)
    return hipErrorInvalidValue;
  stream_submit(queue, (operation){.kind = OPERATION_MARKER});
  return hipSuccess;
}

hipError_t hipStreamAttachMemAsync(hipStream_t stream_handle, void *dev_ptr, size_t length,
                                   unsigned flags) {
  return API_CALL(attach(stream_handle, dev_ptr, length, flags));
}
