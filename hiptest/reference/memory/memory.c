// Allocating, registering and freeing linear memory.
#include "hiptest/reference/core/support.h"
#include "hiptest/reference/graph/capture.h"
#include "hiptest/reference/memory/allocation.h"
#include "hiptest/reference/memory/pool/pool.h"
#include "hiptest/reference/stream/stream.h"

static hipError_t allocate(void **pointer, size_t size, memory_kind kind, unsigned flags) {
  if (!pointer) return hipErrorInvalidValue;
  *pointer = NULL;
  TRY(capture_check_unsafe_call());
  if (size == 0) return hipSuccess;
  allocation wanted = {.size = size, .kind = kind, .device = current_device(), .flags = flags};
  allocation *memory;
  TRY(allocation_create(wanted, &memory));
  *pointer = memory->base;
  return hipSuccess;
}

hipError_t hipMalloc(void **ptr, size_t size) {
  return API_CALL(allocate(ptr, size, MEMORY_DEVICE, 0));
}

hipError_t hipExtMallocWithFlags(void **ptr, size_t sizeBytes, unsigned flags) {
  const bool valid =
      flags <= hipDeviceMallocUncached && (flags != hipMallocSignalMemory || sizeBytes == 8);
  return API_CALL(valid ? allocate(ptr, sizeBytes, MEMORY_DEVICE, flags) : hipErrorInvalidValue);
}

static hipError_t allocate_pitched(void **pointer, size_t *pitch, hipExtent extent) {
  if (!pointer || !pitch) return hipErrorInvalidValue;
  *pointer = NULL;
  if (extent.width > DEVICE_MEMORY_BYTES) return hipErrorOutOfMemory;
  *pitch = round_up(extent.width, PITCH_ALIGNMENT);
  size_t size;
  if (__builtin_mul_overflow(*pitch, extent.height, &size) ||
      __builtin_mul_overflow(size, extent.depth, &size)) {
    return hipErrorOutOfMemory;
  }
  return allocate(pointer, size, MEMORY_DEVICE, 0);
}

hipError_t hipMallocPitch(void **ptr, size_t *pitch, size_t width, size_t height) {
  return API_CALL(allocate_pitched(ptr, pitch, (hipExtent){width, height, 1}));
}

hipError_t hipMemAllocPitch(hipDeviceptr_t *dptr, size_t *pitch, size_t widthInBytes, size_t height,
                            unsigned elementSizeBytes) {
  const bool valid = (elementSizeBytes == 4 || elementSizeBytes == 8 || elementSizeBytes == 16) &&
                     widthInBytes && height;
  return API_CALL(valid ? allocate_pitched(dptr, pitch, (hipExtent){widthInBytes, height, 1})
                        : hipErrorInvalidValue);
}

static hipError_t allocate_volume(hipPitchedPtr *volume, hipExtent extent) {
  if (!volume) return hipErrorInvalidValue;
  *volume = (hipPitchedPtr){.xsize = extent.width, .ysize = extent.height};
  return allocate_pitched(&volume->ptr, &volume->pitch, extent);
}

hipError_t hipMalloc3D(hipPitchedPtr *pitchedDevPtr, hipExtent extent) {
  return API_CALL(allocate_volume(pitchedDevPtr, extent));
}

hipError_t hipMallocManaged(void **dev_ptr, size_t size, unsigned flags) {
  bool valid = size > 0 && (flags == hipMemAttachGlobal || flags == hipMemAttachHost);
  return API_CALL(valid ? allocate(dev_ptr, size, MEMORY_MANAGED, flags) : hipErrorInvalidValue);
}

hipError_t hipHostMalloc(void **ptr, size_t size, unsigned flags) {
  const unsigned coherence = hipHostMallocCoherent | hipHostMallocNonCoherent;
  const unsigned known = hipHostMallocPortable | hipHostMallocMapped | hipHostMallocWriteCombined |
                         hipHostMallocNumaUser | coherence;
  bool valid = !(flags & ~known) && (flags & coherence) != coherence;
  return API_CALL(valid ? allocate(ptr, size, MEMORY_PINNED, flags) : hipErrorInvalidValue);
}

hipError_t hipHostAlloc(void **ptr, size_t size, unsigned flags) {
  return hipHostMalloc(ptr, size, flags);
}

hipError_t hipMallocHost(void **ptr, size_t size) {
  return hipHostMalloc(ptr, size, hipHostMallocDefault);
}

hipError_t hipMemAllocHost(void **ptr, size_t size) {
  return hipHostMalloc(ptr, size, hipHostMallocDefault);
}

// Queued work on any device may still use the memory. For a block that came from a pool, HIP 7
// leaves it to the application to wait.
static hipError_t release_when_idle(allocation *memory) {
  TRY(capture_check_unsafe_call());
  memory->is_being_freed = true;
  const bool is_stream_ordered = memory->pool && memory->origin == ORIGIN_OWN;
  if (FREEING_POOL_MEMORY_WAITS || !is_stream_ordered) streams_wait(ALL_DEVICES);
  pool_release(memory);
  return hipSuccess;
}

static hipError_t free_device(void *pointer) {
  if (!pointer) return hipSuccess;
  allocation *memory = allocation_to_free(pointer);
  bool valid = memory && (memory->kind == MEMORY_DEVICE || memory->kind == MEMORY_MANAGED) &&
               is_freeable(memory);
  return valid ? release_when_idle(memory) : hipErrorInvalidValue;
}

hipError_t hipFree(void *ptr) {
  return API_CALL(free_device(ptr));
}

static hipError_t free_pinned(void *pointer) {
  if (!pointer) return hipSuccess;
  allocation *memory = allocation_to_free(pointer);
  return memory && memory->kind == MEMORY_PINNED ? release_when_idle(memory) : hipErrorInvalidValue;
}

hipError_t hipHostFree(void *ptr) {
  return API_CALL(free_pinned(ptr));
}

hipError_t hipFreeHost(void *ptr) {
  return API_CALL(free_pinned(ptr));
}

static hipError_t register_host(void *pointer, size_t size, unsigned flags) {
  const unsigned known = hipHostRegisterPortable | hipHostRegisterMapped | hipHostRegisterIoMemory |
                         hipHostRegisterReadOnly;
  if (!pointer || size == 0 || size > DEVICE_MEMORY_BYTES || (flags & ~known)) {
    return hipErrorInvalidValue;
  }
  TRY(capture_check_unsafe_call());
  allocation *memory = allocation_find(pointer, size);
  if (memory) {
    return memory->kind == MEMORY_REGISTERED ? hipErrorHostMemoryAlreadyRegistered
                                             : hipErrorInvalidValue;
  }
  allocation wanted = {.base = pointer,
                       .size = size,
                       .kind = MEMORY_REGISTERED,
                       .origin = ORIGIN_APPLICATION,
                       .device = current_device(),
                       .flags = flags};
  return allocation_create(wanted, &memory);
}

hipError_t hipHostRegister(void *hostPtr, size_t size, unsigned flags) {
  return API_CALL(register_host(hostPtr, size, flags));
}

static hipError_t unregister_host(void *pointer) {
  if (!pointer) return hipErrorInvalidValue;
  allocation *memory = allocation_to_free(pointer);
  if (!memory || memory->kind != MEMORY_REGISTERED) return hipErrorHostMemoryNotRegistered;
  return release_when_idle(memory);
}

hipError_t hipHostUnregister(void *hostPtr) {
  return API_CALL(unregister_host(hostPtr));
}

static hipError_t get_device_pointer(void **device_pointer, void *host_pointer, unsigned flags) {
  if (!device_pointer || flags != 0) return hipErrorInvalidValue;
  memory_kind kind;
  TRY(classify_range(host_pointer, 1, &kind));
  if (kind != MEMORY_PINNED && kind != MEMORY_REGISTERED) return hipErrorInvalidValue;
  *device_pointer = host_pointer;
  return hipSuccess;
}

hipError_t hipHostGetDevicePointer(void **devPtr, void *hstPtr, unsigned flags) {
  return API_CALL(get_device_pointer(devPtr, hstPtr, flags));
}

static hipError_t get_host_flags(unsigned *flags, const void *pointer) {
  const allocation *memory = allocation_find(pointer, 1);
  if (!flags || !memory || memory->kind != MEMORY_PINNED) return hipErrorInvalidValue;
  *flags = memory->flags;
  return hipSuccess;
}

hipError_t hipHostGetFlags(unsigned *flagsPtr, void *hostPtr) {
  return API_CALL(get_host_flags(flagsPtr, hostPtr));
}

static hipError_t get_memory_info(size_t *free_bytes, size_t *total_bytes) {
  if (free_bytes) *free_bytes = device_memory_free(current_device());
  if (total_bytes) *total_bytes = DEVICE_MEMORY_BYTES;
  return hipSuccess;
}

hipError_t hipMemGetInfo(size_t *free_bytes, size_t *total_bytes) {
  return API_CALL(get_memory_info(free_bytes, total_bytes));
}
