// Device memory and pools that other processes can map.
#include <fcntl.h>
#include <sys/mman.h>

#include "hiptest/reference/core/shared_file.h"
#include "hiptest/reference/memory/pool/pool.h"
#include "hiptest/reference/memory/storage.h"
#include "hiptest/reference/stream/stream.h"

static hipError_t export_memory(void *handle, const void *pointer, bool from_pool) {
  // The storage moves, so nothing may be writing it.
  allocation *memory = allocation_find(pointer, 1);
  if (memory && memory->shared_file <= 0) streams_wait(ALL_DEVICES);
  memory = allocation_find(pointer, 1);
  if (!handle || !memory || memory->kind != MEMORY_DEVICE || memory->origin != ORIGIN_OWN)
    return hipErrorInvalidValue;
  if (from_pool ? !memory->pool || !memory->pool->is_exportable : memory->pool != NULL)
    return hipErrorInvalidValue;
  if (memory->shared_file <= 0) memory->shared_file = storage_share(memory->base, memory->size);
  if (memory->shared_file < 0) return hipErrorOutOfMemory;
  shared_file_describe(handle, memory->shared_file);
  return hipSuccess;
}

static hipError_t import_memory(void **pointer, const void *handle, memory_pool *pool) {
  if (!pointer || !handle) return hipErrorInvalidValue;
  allocation wanted = {
      .kind = MEMORY_DEVICE, .origin = ORIGIN_IMPORT, .device = current_device(), .pool = pool};
  TRY(shared_file_map(handle, pointer, &wanted.size));
  wanted.base = *pointer;
  allocation *memory;
  TRY(allocation_create(wanted, &memory));
  if (pool) pool->used += wanted.size;
  return hipSuccess;
}

hipError_t hipIpcGetMemHandle(hipIpcMemHandle_t *handle, void *devPtr) {
  return API_CALL(export_memory(handle, devPtr, false));
}

hipError_t hipIpcOpenMemHandle(void **devPtr, hipIpcMemHandle_t handle, unsigned flags) {
  return API_CALL(flags == hipIpcMemLazyEnablePeerAccess ? import_memory(devPtr, &handle, NULL)
                                                         : hipErrorInvalidValue);
}

static hipError_t close_memory(const void *pointer) {
  allocation *memory = allocation_to_free(pointer);
  if (!memory || memory->origin != ORIGIN_IMPORT || memory->pool) return hipErrorInvalidValue;
  memory->is_being_freed = true;
  streams_wait(ALL_DEVICES);
  allocation_destroy(memory);
  return hipSuccess;
}

hipError_t hipIpcCloseMemHandle(void *devPtr) {
  return API_CALL(close_memory(devPtr));
}

// Each allocation is exported by itself, so a pool's file is only a token.
static hipError_t export_pool(int *file, memory_pool *pool, hipMemAllocationHandleType type,
                              unsigned flags) {
  if (!file || !handle_is(pool, HANDLE_POOL) || !pool->is_exportable ||
      type != hipMemHandleTypePosixFileDescriptor || flags)
    return hipErrorInvalidValue;
  *file = memfd_create("hip reference pool", MFD_CLOEXEC);
  return *file < 0 ? hipErrorOutOfMemory : hipSuccess;
}

hipError_t hipMemPoolExportToShareableHandle(void *shared_handle, hipMemPool_t mem_pool,
                                             hipMemAllocationHandleType handle_type,
                                             unsigned flags) {
  return API_CALL(export_pool(shared_handle, mem_pool, handle_type, flags));
}

static hipError_t import_pool(hipMemPool_t *pool, int file, hipMemAllocationHandleType type,
                              unsigned flags) {
  if (!pool || type != hipMemHandleTypePosixFileDescriptor || flags || fcntl(file, F_GET_SEALS) < 0)
    return hipErrorInvalidValue;
  *pool = pool_new(current_device());
  (*pool)->is_imported = true;
  return hipSuccess;
}

hipError_t hipMemPoolImportFromShareableHandle(hipMemPool_t *mem_pool, void *shared_handle,
                                               hipMemAllocationHandleType handle_type,
                                               unsigned flags) {
  return API_CALL(import_pool(mem_pool, (int)(intptr_t)shared_handle, handle_type, flags));
}

hipError_t hipMemPoolExportPointer(hipMemPoolPtrExportData *export_data, void *dev_ptr) {
  return API_CALL(export_memory(export_data, dev_ptr, true));
}

hipError_t hipMemPoolImportPointer(void **dev_ptr, hipMemPool_t mem_pool,
                                   hipMemPoolPtrExportData *export_data) {
  return API_CALL(handle_is(mem_pool, HANDLE_POOL) && mem_pool->is_imported
                      ? import_memory(dev_ptr, export_data, mem_pool)
                      : hipErrorInvalidValue);
}
