// Sharing with other APIs and drivers, as far as it can be checked without one.
#include <fcntl.h>
#include <unistd.h>

#include "hiptest/memory/allocation/refusal.h"

enum { RANGE = 2 << 20 };

// HIP has no way to ask whether the kernel's driver can export one.

// Each export of an address range gives a new descriptor of a dma-buf, which is the caller's to
// close.
// Source: CUDA's documentation of cuMemGetHandleForAddressRange.
HT_SCENARIO(range_handle) {
  ht_subject(t, "hipMemGetHandleForAddressRange");
  ht_buffer *buffer = ht_buffer_1d(t, HT_DEVICE, HT_EXACT, RANGE);
  for (int time = 1; time <= 2; time++) {
    ht_subcase(t, "time %d", time);
    int file = -1;
    const hipError_t status = hipMemGetHandleForAddressRange(
        &file, (hipDeviceptr_t)buffer->ptr, RANGE, hipMemRangeHandleTypeDmaBufFd, 0);
    if (time == 1 && status != hipSuccess)
      ht_skip(t, "this driver exports no dma-buf: %s", ht_status_name(status));
    HT_STATUS_OF("hipMemGetHandleForAddressRange", status, hipSuccess);
    HT_EXPECT(file > STDERR_FILENO && fcntl(file, F_GETFD) >= 0, "%d is no new descriptor", file);
    close(file);
  }
  HT_EXPECT_MODEL(buffer);
  expect_usable(t, buffer);
}

// The runtimes agree on no status, and AMD's gives hipErrorUnknown without OpenGL.

// The functions that share memory and semaphores with other APIs refuse a null handle or one of no
// type, and hand out nothing.
// Source: what CUDA and AMD's runtime both do. Any status of refusal is accepted.
HT_SCENARIO(interop_refuses) {
  hipStream_t stream = ht_stream(t, "created");
  const hipExternalMemoryHandleDesc no_memory = {.handle.fd = -1, .size = RANGE};
  const hipExternalSemaphoreHandleDesc no_semaphore = {.handle.fd = -1};
  hipExternalMemory_t memory = NULL;
  hipExternalSemaphore_t semaphore = NULL;
  hipGraphicsResource_t resource = NULL;
  hipMipmappedArray_t mipmaps = NULL;
  hipArray_t array = NULL;
  void *ptr = NULL;
  int file = -1;
  bool was_tried = false;

  REFUSED(import_memory, hipImportExternalMemory(&memory, &no_memory))
  REFUSED(map_buffer, hipExternalMemoryGetMappedBuffer(
                          &ptr, NULL, &(hipExternalMemoryBufferDesc){.size = RANGE}))
  REFUSED(map_mipmaps, hipExternalMemoryGetMappedMipmappedArray(
                           &mipmaps, NULL, &(hipExternalMemoryMipmappedArrayDesc){.numLevels = 1}))
  REFUSED(destroy_memory, hipDestroyExternalMemory(NULL))
  REFUSED(import_semaphore, hipImportExternalSemaphore(&semaphore, &no_semaphore))
  REFUSED(signal, hipSignalExternalSemaphoresAsync(
                      NULL, &(hipExternalSemaphoreSignalParams){.flags = 0}, 1, stream))
  REFUSED(wait, hipWaitExternalSemaphoresAsync(NULL, &(hipExternalSemaphoreWaitParams){.flags = 0},
                                               1, stream))
  REFUSED(destroy_semaphore, hipDestroyExternalSemaphore(NULL))
  REFUSED(map_resource, hipGraphicsMapResources(1, &resource, stream))
  REFUSED(unmap_resource, hipGraphicsUnmapResources(1, &resource, stream))
  REFUSED(resource_pointer, hipGraphicsResourceGetMappedPointer(&ptr, &(size_t){0}, NULL))
  REFUSED(resource_array, hipGraphicsSubResourceGetMappedArray(&array, NULL, 0, 0))
  REFUSED(unregister_resource, hipGraphicsUnregisterResource(NULL))
  REFUSED(map_sparse_array, hipMemMapArrayAsync(NULL, 1, stream))
  REFUSED(range_handle,
          hipMemGetHandleForAddressRange(&file, 0, RANGE, hipMemRangeHandleTypeDmaBufFd, 0))

  finish_refusal(t, was_tried);
  HT_OK(hipStreamSynchronize(stream));
  HT_EXPECT(!memory && !semaphore && !mipmaps && !array && !ptr && file <= 0,
            "the refused call handed something out");
}
