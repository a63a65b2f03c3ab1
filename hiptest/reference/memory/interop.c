// Sharing with other APIs. The reference can import nothing, so every handle of theirs is a bad
// one.
#include <sys/mman.h>
#include <unistd.h>

#include "hiptest/reference/memory/allocation.h"
#include "hiptest/reference/memory/storage.h"

hipError_t hipImportExternalMemory(hipExternalMemory_t *extMem,
                                   const hipExternalMemoryHandleDesc *memHandleDesc) {
  const bool is_valid =
      extMem && memHandleDesc && memHandleDesc->type == hipExternalMemoryHandleTypeOpaqueFd;
  return API_CALL(is_valid ? hipErrorNotSupported : hipErrorInvalidValue);
}

hipError_t hipImportExternalSemaphore(hipExternalSemaphore_t *extSem,
                                      const hipExternalSemaphoreHandleDesc *semHandleDesc) {
  const bool is_valid =
      extSem && semHandleDesc && semHandleDesc->type == hipExternalSemaphoreHandleTypeOpaqueFd;
  return API_CALL(is_valid ? hipErrorNotSupported : hipErrorInvalidValue);
}

// NOLINTBEGIN(misc-unused-parameters)
#pragma GCC diagnostic ignored "-Wunused-parameter"
#define REFUSES(name, ...)                 \
  hipError_t name(__VA_ARGS__) {           \
    return API_CALL(hipErrorInvalidValue); \
  }

REFUSES(hipExternalMemoryGetMappedBuffer, void **devPtr, hipExternalMemory_t extMem,
        const hipExternalMemoryBufferDesc *bufferDesc)
#if HAS_EXTERNAL_MIPMAPS
REFUSES(hipExternalMemoryGetMappedMipmappedArray, hipMipmappedArray_t *mipmap,
        hipExternalMemory_t extMem, const hipExternalMemoryMipmappedArrayDesc *mipmapDesc)
#endif
REFUSES(hipDestroyExternalMemory, hipExternalMemory_t extMem)
REFUSES(hipSignalExternalSemaphoresAsync, const hipExternalSemaphore_t *extSemArray,
        const hipExternalSemaphoreSignalParams *paramsArray, unsigned numExtSems,
        hipStream_t stream_handle)
REFUSES(hipWaitExternalSemaphoresAsync, const hipExternalSemaphore_t *extSemArray,
        const hipExternalSemaphoreWaitParams *paramsArray, unsigned numExtSems,
        hipStream_t stream_handle)
REFUSES(hipDestroyExternalSemaphore, hipExternalSemaphore_t extSem)
REFUSES(hipGraphicsMapResources, int count, hipGraphicsResource_t *resources,
        hipStream_t stream_handle)
REFUSES(hipGraphicsUnmapResources, int count, hipGraphicsResource_t *resources,
        hipStream_t stream_handle)
REFUSES(hipGraphicsResourceGetMappedPointer, void **devPtr, size_t *size,
        hipGraphicsResource_t resource)
REFUSES(hipGraphicsSubResourceGetMappedArray, hipArray_t *array, hipGraphicsResource_t resource,
        unsigned arrayIndex, unsigned mipLevel)
REFUSES(hipGraphicsUnregisterResource, hipGraphicsResource_t resource)
REFUSES(hipMemMapArrayAsync, hipArrayMapInfo *mapInfoList, unsigned count,
        hipStream_t stream_handle)
// NOLINTEND(misc-unused-parameters)

#if HAS_RANGE_HANDLES
// Only another driver could read a dma-buf, so the file has the range's size and not its contents.
static hipError_t export_range(int *file, const void *start, size_t size) {
  memory_kind kind;
  TRY(classify_range(start, size, &kind));
  if (!file || size == 0 || kind != MEMORY_DEVICE || ((uintptr_t)start | size) % PAGE_BYTES)
    return hipErrorInvalidValue;
  const int made = memfd_create("hip-range", MFD_CLOEXEC);
  if (made < 0) return hipErrorOperatingSystem;
  if (ftruncate(made, (off_t)size) != 0) {
    close(made);
    return hipErrorOperatingSystem;
  }
  *file = made;
  return hipSuccess;
}

hipError_t hipMemGetHandleForAddressRange(void *handle, hipDeviceptr_t dptr, size_t size,
                                          hipMemRangeHandleType handleType,
                                          unsigned long long flags) {
  const bool is_valid = handleType == hipMemRangeHandleTypeDmaBufFd && flags == 0;
  return API_CALL(is_valid ? export_range(handle, dptr, size) : hipErrorInvalidValue);
}
#endif
