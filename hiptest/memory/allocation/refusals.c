// Bad arguments give the status that HIP's header documents, or CUDA's where that differs, and
// change nothing.
#include "hiptest/memory/allocation/refusal.h"

enum { SIZE = 8192, BAD_FLAGS = 0x1000 };

// Allocating, freeing, registering and asking about memory refuse null pointers, unknown flags and
// memory of the wrong kind, and change nothing.
// Source: HIP's header. Where CUDA documents another status, either is accepted.
HT_SCENARIO(allocation_refuses) {
  ht_buffer *device = ht_buffer_1d(t, HT_DEVICE, HT_EXACT, SIZE);
  ht_buffer *pinned = ht_buffer_1d(t, HT_PINNED, HT_EXACT, SIZE);
  ht_buffer *registered = ht_buffer_1d(t, HT_REGISTERED, HT_EXACT, SIZE);
  ht_buffer *pageable = ht_buffer_1d(t, HT_PAGEABLE, HT_EXACT, SIZE);
  const hipDeviceptr_t unknown = (hipDeviceptr_t)pageable->host;
  hipPointer_attribute ordinal = HIP_POINTER_ATTRIBUTE_DEVICE_ORDINAL;
  hipDeviceptr_t address;
  void *ptr;
  size_t size;
  unsigned flags;
  bool was_tried = false;

  REFUSAL(malloc_null, hipMalloc(NULL, SIZE), INVALID)
  REFUSAL(malloc_pitch_null, hipMallocPitch(NULL, &size, 64, 2), INVALID)
  REFUSAL(malloc_pitch_null_pitch, hipMallocPitch(&ptr, NULL, 64, 2), INVALID)
  REFUSAL(alloc_pitch_element, hipMemAllocPitch(&address, &size, 64, 2, 3), INVALID)
  REFUSAL(malloc_3d_null, hipMalloc3D(NULL, make_hipExtent(64, 2, 2)), INVALID)
  REFUSAL(host_malloc_null, hipHostMalloc(NULL, SIZE, 0), INVALID)
  REFUSAL(host_malloc_flags, hipHostMalloc(&ptr, SIZE, BAD_FLAGS), INVALID)
  REFUSAL(host_alloc_null, hipHostAlloc(NULL, SIZE, 0), INVALID)
  REFUSAL(malloc_host_null, hipMallocHost(NULL, SIZE), INVALID)
  REFUSAL(mem_alloc_host_null, hipMemAllocHost(NULL, SIZE), INVALID)
  REFUSAL(free_pageable, hipFree(pageable->host), hipErrorInvalidDevicePointer, INVALID)
  REFUSAL(free_interior, hipFree((char *)device->ptr + 512), hipErrorInvalidDevicePointer, INVALID)
  REFUSAL(host_free_device, hipHostFree(device->ptr), INVALID)
  REFUSAL(host_free_pageable, hipHostFree(pageable->host), INVALID)
  REFUSAL(free_host_device, hipFreeHost(device->ptr), INVALID)
  REFUSAL(free_host_pageable, hipFreeHost(pageable->host), INVALID)
  REFUSAL(register_null, hipHostRegister(NULL, SIZE, 0), INVALID)
  REFUSAL(register_nothing, hipHostRegister(pageable->host, 0, 0), INVALID)
  REFUSAL(register_flags, hipHostRegister(pageable->host, SIZE, BAD_FLAGS), INVALID)
  REFUSAL(register_twice, hipHostRegister(registered->host, SIZE, 0),
          hipErrorHostMemoryAlreadyRegistered)
  REFUSAL(unregister_null, hipHostUnregister(NULL), INVALID)
  REFUSAL(unregister_pageable, hipHostUnregister(pageable->host), hipErrorHostMemoryNotRegistered)
  REFUSAL(device_pointer_null, hipHostGetDevicePointer(NULL, pinned->host, 0), INVALID)
  REFUSAL(device_pointer_flags, hipHostGetDevicePointer(&ptr, pinned->host, 1), INVALID)
  REFUSAL(device_pointer_pageable, hipHostGetDevicePointer(&ptr, pageable->host, 0), INVALID)
  REFUSAL(host_flags_null, hipHostGetFlags(NULL, pinned->host), INVALID)
  REFUSAL(host_flags_pageable, hipHostGetFlags(&flags, pageable->host), INVALID)
  REFUSAL(attributes_null, hipPointerGetAttributes(NULL, device->ptr), INVALID)
  REFUSAL(attribute_null, hipPointerGetAttribute(NULL, ordinal, (hipDeviceptr_t)device->ptr),
          INVALID)
  REFUSAL(attribute_pageable, hipPointerGetAttribute(&size, ordinal, unknown), INVALID)
  REFUSAL(attribute_list_null,
          hipDrvPointerGetAttributes(1, &ordinal, NULL, (hipDeviceptr_t)device->ptr), INVALID)
  REFUSAL(address_range_pageable, hipMemGetAddressRange(&address, &size, unknown),
          hipErrorInvalidDevicePointer, hipErrorNotFound, INVALID)
  REFUSAL(ext_malloc_null, hipExtMallocWithFlags(NULL, SIZE, 0), INVALID)
  REFUSAL(ext_malloc_flags, hipExtMallocWithFlags(&ptr, SIZE, BAD_FLAGS), INVALID)
  REFUSAL(pointer_info_pageable, hipMemPtrGetInfo(pageable->host, &size), INVALID)
  REFUSAL(set_attribute_ordinal,
          hipPointerSetAttribute(&(int){0}, ordinal, (hipDeviceptr_t)device->ptr), INVALID)

  finish_refusal(t, was_tried);
  expect_usable(t, device);
  expect_usable(t, registered);
  HT_EXPECT_MODEL(pinned);
  HT_EXPECT_MODEL(pageable);
}

// HIP 5 refuses memory that it does not know, and HIP 6 gives it a type of its own.

// Asking about pageable memory is refused, or gives a type that is neither pinned nor device
// memory.
// Source: HIP's header, on hipPointerGetAttributes, in versions 5 and 6.
HT_SCENARIO(pointer_attributes_of_pageable) {
  ht_subject(t, "hipPointerGetAttributes");
  hipPointerAttribute_t got;
  if (HT_STATUS(hipPointerGetAttributes(&got, ht_alloc(t, 1, SIZE)), INVALID, hipSuccess) ==
      hipSuccess) {
    HT_EXPECT(
        got.HT_POINTER_TYPE != hipMemoryTypeHost && got.HT_POINTER_TYPE != hipMemoryTypeDevice,
        "pageable memory is said to be the runtime's");
  }
  expect_runtime_works(t);
}

// The functions of managed memory refuse null pointers, unknown flags, absent devices and other
// memory, and change nothing.
// Source: HIP's header. Where CUDA documents another status, either is accepted.
HT_SCENARIO(managed_refuses) {
  ht_buffer *managed = ht_buffer_1d(t, HT_MANAGED, HT_EXACT, SIZE);
  ht_buffer *device = ht_buffer_1d(t, HT_DEVICE, HT_EXACT, SIZE);
  hipMemRangeAttribute read_mostly = hipMemRangeAttributeReadMostly;
  hipStream_t stream = ht_stream(t, "created");
  void *ptr;
  int answers[2];
  bool was_tried = false;

  REFUSAL(malloc_null, hipMallocManaged(NULL, SIZE, hipMemAttachGlobal), INVALID)
  REFUSAL(malloc_flags, hipMallocManaged(&ptr, SIZE, BAD_FLAGS), INVALID)
  REFUSAL(advise_null, hipMemAdvise(NULL, SIZE, hipMemAdviseSetReadMostly, 0), INVALID)
  REFUSAL(advise_nothing, hipMemAdvise(managed->ptr, 0, hipMemAdviseSetReadMostly, 0), INVALID)
  REFUSAL(advise_device_memory, hipMemAdvise(device->ptr, SIZE, hipMemAdviseSetReadMostly, 0),
          INVALID)
  REFUSAL(advise_no_device,
          hipMemAdvise(managed->ptr, SIZE, hipMemAdviseSetPreferredLocation, NO_DEVICE),
          hipErrorInvalidDevice, INVALID)
  REFUSAL(prefetch_null, hipMemPrefetchAsync(NULL, SIZE, hipCpuDeviceId, stream), INVALID)
  REFUSAL(prefetch_no_device, hipMemPrefetchAsync(managed->ptr, SIZE, NO_DEVICE, stream),
          hipErrorInvalidDevice, INVALID)
  REFUSAL(advise_v2_no_location,
          hipMemAdvise_v2(managed->ptr, SIZE, hipMemAdviseSetPreferredLocation,
                          (hipMemLocation){hipMemLocationTypeInvalid, 0}),
          hipErrorInvalidDevice, INVALID)
  REFUSAL(prefetch_v2_no_device,
          hipMemPrefetchAsync_v2(managed->ptr, SIZE,
                                 (hipMemLocation){hipMemLocationTypeDevice, NO_DEVICE}, 0, stream),
          hipErrorInvalidDevice, INVALID)
  REFUSAL(prefetch_v2_flags,
          hipMemPrefetchAsync_v2(managed->ptr, SIZE, (hipMemLocation){HT_LOCATION_HOST, 0},
                                 BAD_FLAGS, stream),
          INVALID)
  REFUSAL(range_size,
          hipMemRangeGetAttribute(answers, sizeof answers, read_mostly, managed->ptr, SIZE),
          INVALID)
  REFUSAL(range_device_memory,
          hipMemRangeGetAttribute(answers, sizeof(int), read_mostly, device->ptr, SIZE), INVALID)
  REFUSAL(
      range_list_null,
      hipMemRangeGetAttributes(NULL, &(size_t){sizeof(int)}, &read_mostly, 1, managed->ptr, SIZE),
      INVALID)
  REFUSAL(attach_null, hipStreamAttachMemAsync(stream, NULL, 0, hipMemAttachSingle), INVALID)
  REFUSAL(attach_part, hipStreamAttachMemAsync(stream, managed->ptr, SIZE / 2, hipMemAttachSingle),
          INVALID)
  REFUSAL(attach_to_null_stream, hipStreamAttachMemAsync(NULL, managed->ptr, 0, hipMemAttachSingle),
          INVALID)

  finish_refusal(t, was_tried);
  HT_EXPECT_MODEL(managed);
  HT_EXPECT_MODEL(device);
}
