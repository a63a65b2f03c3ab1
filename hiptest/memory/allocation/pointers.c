#include <string.h>

#include "hiptest/memory/allocation/allocators.h"

enum { SIZE = (2 << 20) + 100 };

// The base, near it, far from it, and the last byte.
static const size_t OFFSETS[] = {0, 1, 4096, 2 << 20, SIZE - 1};

#define FOR_EACH_OFFSET(offset)                                                              \
  for (const size_t *offset = OFFSETS;                                                       \
       offset < OFFSETS + HT_COUNT(OFFSETS) && (ht_subcase(t, "offset %zu", *offset), true); \
       offset++)

// The answers are judged by addresses that the runtime gave too, so a kernel first proves those.
static ht_buffer *chosen_memory(ht_test *t) {
  ht_buffer *buffer = ht_buffer_1d(t, ht_memory_named(t, ht_axis(t, "memory")), HT_EXACT, SIZE);
  expect_usable(t, buffer);
  return buffer;
}

static char *at(const ht_buffer *buffer, size_t offset) {
  return (char *)(buffer->host ? buffer->host : buffer->ptr) + offset;
}

// Managed memory has had a type of its own only since HIP 5.3, so `isManaged` speaks for it.
static void expect_type(ht_test *t, const ht_buffer *buffer, unsigned type) {
  if (buffer->memory != HT_MANAGED)
    HT_EXPECT_EQ(type, buffer->host ? hipMemoryTypeHost : hipMemoryTypeDevice);
}

// Any address in an allocation reports the allocation's type and device, and its own addresses on
// the host and the device.
// Source: HIP's header, on hipPointerGetAttributes.
HT_SCENARIO(pointer_attributes) {
  const ht_buffer *buffer = chosen_memory(t);
  ht_subject(t, "hipPointerGetAttributes");
  FOR_EACH_OFFSET(offset) {
    hipPointerAttribute_t got;
    memset(&got, 0xa5, sizeof got);
    HT_OK(hipPointerGetAttributes(&got, at(buffer, *offset)));
    expect_type(t, buffer, got.HT_POINTER_TYPE);
    HT_EXPECT_EQ(got.device, ht_device(t, 0));
    HT_EXPECT_EQ(got.devicePointer, (char *)buffer->ptr + *offset);
    HT_EXPECT_EQ(got.hostPointer, buffer->host ? at(buffer, *offset) : NULL);
    HT_EXPECT_EQ(got.isManaged != 0, buffer->memory == HT_MANAGED);
  }
}

typedef struct {
  const char *name;
  hipPointer_attribute attribute;
} question;

static const question QUESTIONS[] = {
    {"type", HIP_POINTER_ATTRIBUTE_MEMORY_TYPE},
    {"device_pointer", HIP_POINTER_ATTRIBUTE_DEVICE_POINTER},
    {"host_pointer", HIP_POINTER_ATTRIBUTE_HOST_POINTER},
    {"is_managed", HIP_POINTER_ATTRIBUTE_IS_MANAGED},
    {"ordinal", HIP_POINTER_ATTRIBUTE_DEVICE_ORDINAL},
    {"start", HIP_POINTER_ATTRIBUTE_RANGE_START_ADDR},
    {"size", HIP_POINTER_ATTRIBUTE_RANGE_SIZE},
};

// Answers are 1 to 8 bytes wide, so only a word's low byte can start wrong. The two functions start
// from different ones, and must give the same.
static uint64_t ask(ht_test *t, hipPointer_attribute attribute, const void *ptr) {
  uint64_t alone = 0xa5, first = 0xa5, second = 0x5a;
  HT_OK(hipPointerGetAttribute(&alone, attribute, (hipDeviceptr_t)ptr));
  HT_OK(hipDrvPointerGetAttributes(
      2, (hipPointer_attribute[]){HIP_POINTER_ATTRIBUTE_DEVICE_ORDINAL, attribute},
      (void *[]){&first, &second}, (hipDeviceptr_t)ptr));
  HT_BLAMING("hipDrvPointerGetAttributes", HT_EXPECT_EQ(first, ht_device(t, 0)));
  HT_BLAMING("hipDrvPointerGetAttributes", HT_EXPECT_EQ(second, alone));
  return alone;
}

// Each attribute of any address in an allocation is right, whether it is asked for alone or in a
// list.
// Source: HIP's header, on hipPointerGetAttribute and hipDrvPointerGetAttributes.
HT_SCENARIO(pointer_attribute) {
  const ht_buffer *buffer = chosen_memory(t);
  ht_subject(t, "hipPointerGetAttribute");
  const hipPointer_attribute attribute = HT_AXIS_ROW(t, "attribute", QUESTIONS)->attribute;
  FOR_EACH_OFFSET(offset) {
    const uint64_t answer = ask(t, attribute, at(buffer, *offset));
    if (attribute == HIP_POINTER_ATTRIBUTE_MEMORY_TYPE) expect_type(t, buffer, answer);
    if (attribute == HIP_POINTER_ATTRIBUTE_DEVICE_POINTER)
      HT_EXPECT_EQ(answer, (char *)buffer->ptr + *offset);
    if (attribute == HIP_POINTER_ATTRIBUTE_HOST_POINTER) HT_EXPECT_EQ(answer, at(buffer, *offset));
    if (attribute == HIP_POINTER_ATTRIBUTE_IS_MANAGED)
      HT_EXPECT_EQ(answer != 0, buffer->memory == HT_MANAGED);
    if (attribute == HIP_POINTER_ATTRIBUTE_DEVICE_ORDINAL) HT_EXPECT_EQ(answer, ht_device(t, 0));
    if (attribute == HIP_POINTER_ATTRIBUTE_RANGE_START_ADDR) HT_EXPECT_EQ(answer, buffer->ptr);
    if (attribute == HIP_POINTER_ATTRIBUTE_RANGE_SIZE) HT_EXPECT_EQ(answer, SIZE);
  }
}

// A buffer id is the same throughout an allocation, and is never given again, even at the same
// address.
// Source: HIP's driver_types.h, on HIP_POINTER_ATTRIBUTE_BUFFER_ID.
HT_SCENARIO(buffer_id) {
  ht_buffer *first = chosen_memory(t);
  ht_subject(t, "hipPointerGetAttribute");
  const uint64_t id = ask(t, HIP_POINTER_ATTRIBUTE_BUFFER_ID, at(first, 0));
  FOR_EACH_OFFSET(offset)
  HT_EXPECT_EQ(ask(t, HIP_POINTER_ATTRIBUTE_BUFFER_ID, at(first, *offset)), id);
  ht_buffer_free(first);
  HT_EXPECT(ask(t, HIP_POINTER_ATTRIBUTE_BUFFER_ID, at(chosen_memory(t), 0)) != id,
            "a new allocation has a freed one's id");
}

// Any address in an allocation leads to the allocation's base and size. Registered memory need not
// be found.
// Source: HIP's header, on hipMemGetAddressRange.
HT_SCENARIO(address_range) {
  const ht_buffer *buffer = chosen_memory(t);
  FOR_EACH_OFFSET(offset) {
    hipDeviceptr_t base;
    size_t size;
    const hipDeviceptr_t address = (hipDeviceptr_t)((char *)buffer->ptr + *offset);
    // Nothing promises that the runtime counts registered memory among its allocations.
    const hipError_t other = buffer->memory == HT_REGISTERED ? hipErrorNotFound : hipSuccess;
    if (HT_STATUS(hipMemGetAddressRange(&base, &size, address), hipSuccess, other) != hipSuccess)
      continue;
    HT_EXPECT_EQ(base, buffer->ptr);
    HT_EXPECT_EQ(size, SIZE);
  }
}

// hipMemPtrGetInfo gives the size that was allocated.
// Source: HIP's header, on hipMemPtrGetInfo.
HT_SCENARIO(pointer_info) {
  const ht_buffer *buffer = chosen_memory(t);
  size_t size = 0;
  HT_OK(hipMemPtrGetInfo(buffer->ptr, &size));
  HT_EXPECT_EQ(size, SIZE);
}

// The attribute for synchronous memory operations reads back as it was set, throughout the
// allocation.
// Source: HIP's header, on hipPointerSetAttribute.
HT_SCENARIO(pointer_set_attribute) {
  const ht_buffer *buffer = chosen_memory(t);
  ht_subject(t, "hipPointerSetAttribute,hipPointerGetAttribute");
  for (int value = 1; value >= 0; value--) {
    HT_OK(hipPointerSetAttribute(&value, HIP_POINTER_ATTRIBUTE_SYNC_MEMOPS,
                                 (hipDeviceptr_t)buffer->ptr));
    HT_EXPECT_EQ(ask(t, HIP_POINTER_ATTRIBUTE_SYNC_MEMOPS, at(buffer, SIZE - 1)), value);
  }
}
