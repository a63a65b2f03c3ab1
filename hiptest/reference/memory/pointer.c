// What the runtime says about a pointer.
#include "hiptest/reference/memory/allocation.h"

static const hipMemoryType TYPES[] = {
    [MEMORY_DEVICE] = hipMemoryTypeDevice, [MEMORY_MANAGED] = hipMemoryTypeManaged,
    [MEMORY_PINNED] = hipMemoryTypeHost,   [MEMORY_REGISTERED] = hipMemoryTypeHost,
    [MEMORY_ARRAY] = hipMemoryTypeArray,
};

static hipError_t get_attributes(hipPointerAttribute_t *attributes, const void *pointer) {
  if (!attributes) return hipErrorInvalidValue;
  const allocation *memory = allocation_find(pointer, 1);
  if (!memory) return describe_pageable_memory(attributes);
  *attributes = (hipPointerAttribute_t){
      .type = TYPES[memory->kind],
      .device = memory->device,
      .devicePointer = (void *)pointer,
      .hostPointer = memory->kind == MEMORY_DEVICE ? NULL : (void *)pointer,
      .isManaged = memory->kind == MEMORY_MANAGED,
      .allocationFlags = memory->flags,
  };
  return hipSuccess;
}

hipError_t hipPointerGetAttributes(hipPointerAttribute_t *attributes, const void *ptr) {
  return API_CALL(get_attributes(attributes, ptr));
}

#define GIVE(type, answer) (*(type *)value = (type)(answer), hipSuccess)

static hipError_t get_attribute(void *value, hipPointer_attribute attribute, void *pointer) {
  const allocation *memory = allocation_find(pointer, 1);
  if (!value || !memory) return hipErrorInvalidValue;
  switch (attribute) {
    case HIP_POINTER_ATTRIBUTE_MEMORY_TYPE:
      return GIVE(unsigned, TYPES[memory->kind]);
    case HIP_POINTER_ATTRIBUTE_DEVICE_POINTER:
      return GIVE(void *, pointer);
    case HIP_POINTER_ATTRIBUTE_HOST_POINTER:
      return memory->kind == MEMORY_DEVICE ? hipErrorInvalidValue : GIVE(void *, pointer);
    case HIP_POINTER_ATTRIBUTE_SYNC_MEMOPS:
      return GIVE(bool, memory->synchronous_memops);
    case HIP_POINTER_ATTRIBUTE_BUFFER_ID:
      return GIVE(unsigned long long, memory->id);
    case HIP_POINTER_ATTRIBUTE_IS_MANAGED:
      return GIVE(bool, memory->kind == MEMORY_MANAGED);
    case HIP_POINTER_ATTRIBUTE_DEVICE_ORDINAL:
      return GIVE(int, memory->device);
    case HIP_POINTER_ATTRIBUTE_RANGE_START_ADDR:
      return GIVE(void *, memory->base);
    case HIP_POINTER_ATTRIBUTE_RANGE_SIZE:
      return GIVE(size_t, memory->size);
    case HIP_POINTER_ATTRIBUTE_MAPPED:
      return GIVE(bool, true);
    default:
      return attribute >= HIP_POINTER_ATTRIBUTE_CONTEXT &&
                     attribute <= HIP_POINTER_ATTRIBUTE_MEMPOOL_HANDLE
                 ? hipErrorNotSupported
                 : hipErrorInvalidValue;
  }
}

hipError_t hipPointerGetAttribute(void *data, hipPointer_attribute attribute, hipDeviceptr_t ptr) {
  return API_CALL(get_attribute(data, attribute, ptr));
}

static hipError_t get_each(unsigned count, const hipPointer_attribute *attributes, void **values,
                           void *pointer) {
  if (!attributes || !values || count == 0) return hipErrorInvalidValue;
  for (unsigned i = 0; i < count; i++) TRY(get_attribute(values[i], attributes[i], pointer));
  return hipSuccess;
}

hipError_t hipDrvPointerGetAttributes(unsigned numAttributes, hipPointer_attribute *attributes,
                                      void **data, hipDeviceptr_t ptr) {
  return API_CALL(get_each(numAttributes, attributes, data, ptr));
}

static hipError_t set_attribute(const void *value, hipPointer_attribute attribute, void *pointer) {
  allocation *memory = allocation_find(pointer, 1);
  if (!value || !memory || attribute != HIP_POINTER_ATTRIBUTE_SYNC_MEMOPS)
    return hipErrorInvalidValue;
  memory->synchronous_memops = *(const bool *)value;
  return hipSuccess;
}

hipError_t hipPointerSetAttribute(const void *value, hipPointer_attribute attribute,
                                  hipDeviceptr_t ptr) {
  return API_CALL(set_attribute(value, attribute, ptr));
}

static hipError_t get_range(void **base, size_t *size, const void *pointer, hipError_t if_unknown) {
  const allocation *memory = allocation_find(pointer, 1);
  if (!memory) return if_unknown;
  if (base) *base = memory->base;
  if (size) *size = memory->size;
  return hipSuccess;
}

hipError_t hipMemGetAddressRange(hipDeviceptr_t *pbase, size_t *psize, hipDeviceptr_t dptr) {
  return API_CALL(get_range(pbase, psize, dptr, hipErrorNotFound));
}

hipError_t hipMemPtrGetInfo(void *ptr, size_t *size) {
  return API_CALL(size ? get_range(NULL, size, ptr, hipErrorInvalidValue) : hipErrorInvalidValue);
}
