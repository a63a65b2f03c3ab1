// Virtual memory. Physical memory is a file, so mappings of it really are aliases, and a range with
// no access really faults.
#include <fcntl.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <sys/queue.h>
#include <sys/stat.h>
#include <unistd.h>

#include "hiptest/reference/core/support.h"
#include "hiptest/reference/memory/allocation.h"

enum { GRANULARITY = 64 << 10, RECOMMENDED_GRANULARITY = 2 << 20 };
enum { RESERVED = MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE };

typedef struct ihipMemGenericAllocationHandle {
  handle_kind handle;
  hipMemAllocationProp properties;
  size_t size;
  size_t cost;  // Nothing, if it was imported.
  int file;
  int references;  // The application's, and one for each mapping.
} physical;

typedef struct mapping {
  LIST_ENTRY(mapping) link;
  char *base;
  size_t size;
  physical *memory;
  hipMemAccessFlags access[MAX_DEVICES];
} mapping;

static LIST_HEAD(, mapping) mappings;

static bool is_whole(uintptr_t number) {
  return number % GRANULARITY == 0;
}

static hipError_t check_properties(const hipMemAllocationProp *properties) {
  return properties && properties->type == hipMemAllocationTypePinned
             ? check_location(&properties->location)
             : hipErrorInvalidValue;
}

static mapping *overlapping(const char *start, size_t size) {
  mapping *each;
  LIST_FOREACH(each, &mappings, link) {
    if (start < each->base + each->size && each->base < start + size) break;
  }
  return each;
}

// Whether mappings cover the range, with none sticking out of it.
static bool is_tiled(const char *start, size_t size) {
  const char *next = start;
  for (const mapping *each;
       next < start + size && (each = overlapping(next, 1)) && each->base == next;)
    next += each->size;
  return size > 0 && next == start + size;
}

static hipError_t get_granularity(size_t *result, const hipMemAllocationProp *properties,
                                  hipMemAllocationGranularity_flags option) {
  TRY(check_properties(properties));
  if (!result || (unsigned)option > hipMemAllocationGranularityRecommended)
    return hipErrorInvalidValue;
  *result = option == hipMemAllocationGranularityMinimum ? GRANULARITY : RECOMMENDED_GRANULARITY;
  return hipSuccess;
}

hipError_t hipMemGetAllocationGranularity(size_t *granularity, const hipMemAllocationProp *prop,
                                          hipMemAllocationGranularity_flags option) {
  return API_CALL(get_granularity(granularity, prop, option));
}

static hipError_t reserve(void **pointer, size_t size, size_t alignment, unsigned long long flags) {
  if (!pointer || !size || !is_whole(size) || (alignment & (alignment - 1)) || flags)
    return hipErrorInvalidValue;
  if (size > DEVICE_MEMORY_BYTES || alignment > DEVICE_MEMORY_BYTES) return hipErrorOutOfMemory;
  if (alignment < GRANULARITY) alignment = GRANULARITY;
  char *room = mmap(NULL, size + alignment, PROT_NONE, RESERVED, -1, 0);
  if (room == MAP_FAILED) return hipErrorOutOfMemory;
  const size_t slack = round_up((uintptr_t)room, alignment) - (uintptr_t)room;
  if (slack) munmap(room, slack);
  munmap(room + slack + size, alignment - slack);
  *pointer = room + slack;
  allocation *range;
  return allocation_create((allocation){.base = *pointer,
                                        .size = size,
                                        .kind = MEMORY_DEVICE,
                                        .origin = ORIGIN_RESERVATION,
                                        .device = current_device()},
                           &range);
}

hipError_t hipMemAddressReserve(void **ptr, size_t size, size_t alignment, void *addr,
                                unsigned long long flags) {
  (void)addr;  // Only a hint.
  return API_CALL(reserve(ptr, size, alignment, flags));
}

static hipError_t free_addresses(char *base, size_t size) {
  allocation *range = allocation_to_free(base);
  if (!range || range->origin != ORIGIN_RESERVATION || range->size != size ||
      overlapping(base, size))
    return hipErrorInvalidValue;
  allocation_destroy(range);
  munmap(base, size);
  return hipSuccess;
}

hipError_t hipMemAddressFree(void *devPtr, size_t size) {
  return API_CALL(free_addresses(devPtr, size));
}

static physical *new_physical(physical wanted) {
  physical *memory = new_zeroed(sizeof *memory);
  *memory = wanted;
  memory->references = 1;
  handle_open(&memory->handle, HANDLE_PHYSICAL_MEMORY);
  return memory;
}

static int noisy_file(size_t size) {
  const int file = memfd_create("hip reference physical memory", MFD_CLOEXEC);
  if (file < 0) return -1;
  void *contents =
      ftruncate(file, (off_t)size) ? MAP_FAILED : mmap(NULL, size, PROT_WRITE, MAP_SHARED, file, 0);
  if (contents == MAP_FAILED) {
    close(file);
    return -1;
  }
  fill_with_noise(contents, size);
  munmap(contents, size);
  return file;
}

static hipError_t create(physical **result, size_t size, const hipMemAllocationProp *properties,
                         unsigned long long flags) {
  TRY(check_properties(properties));
  if (!result || !size || !is_whole(size) || flags) return hipErrorInvalidValue;
  if (size > device_memory_free(properties->location.id)) return hipErrorOutOfMemory;
  const int file = noisy_file(size);
  if (file < 0) return hipErrorOutOfMemory;
  *result =
      new_physical((physical){.properties = *properties, .size = size, .cost = size, .file = file});
  return device_memory_take(properties->location.id, size);
}

hipError_t hipMemCreate(hipMemGenericAllocationHandle_t *handle, size_t size,
                        const hipMemAllocationProp *prop, unsigned long long flags) {
  return API_CALL(create(handle, size, prop, flags));
}

static hipError_t release(physical *memory) {
  if (!handle_is(memory, HANDLE_PHYSICAL_MEMORY)) return hipErrorInvalidValue;
  if (--memory->references > 0) return hipSuccess;
  device_memory_give_back(memory->properties.location.id, memory->cost);
  handle_close(&memory->handle);
  close(memory->file);
  free(memory);
  return hipSuccess;
}

hipError_t hipMemRelease(hipMemGenericAllocationHandle_t handle) {
  return API_CALL(release(handle));
}

static hipError_t map(char *base, size_t size, size_t offset, physical *memory,
                      unsigned long long flags) {
  const allocation *range = allocation_find(base, 1);
  if (!range || range->origin != ORIGIN_RESERVATION || size > range->size - (base - range->base))
    return hipErrorInvalidValue;
  if (!handle_is(memory, HANDLE_PHYSICAL_MEMORY) || size != memory->size || offset || flags ||
      !is_whole((uintptr_t)base) || overlapping(base, size))
    return hipErrorInvalidValue;
  if (mmap(base, size, PROT_NONE, MAP_SHARED | MAP_FIXED, memory->file, 0) == MAP_FAILED)
    return hipErrorOutOfMemory;
  mapping *made = new_zeroed(sizeof *made);
  *made = (mapping){.base = base, .size = size, .memory = memory};
  memory->references++;
  LIST_INSERT_HEAD(&mappings, made, link);
  return hipSuccess;
}

hipError_t hipMemMap(void *ptr, size_t size, size_t offset, hipMemGenericAllocationHandle_t handle,
                     unsigned long long flags) {
  return API_CALL(map(ptr, size, offset, handle, flags));
}

static hipError_t unmap(char *start, size_t size) {
  if (!is_tiled(start, size)) return hipErrorInvalidValue;
  if (mmap(start, size, PROT_NONE, RESERVED | MAP_FIXED, -1, 0) == MAP_FAILED)
    return hipErrorOutOfMemory;
  for (mapping *each = LIST_FIRST(&mappings), *next; each; each = next) {
    next = LIST_NEXT(each, link);
    if (each->base < start || each->base >= start + size) continue;
    LIST_REMOVE(each, link);
    release(each->memory);
    free(each);
  }
  return hipSuccess;
}

hipError_t hipMemUnmap(void *ptr, size_t size) {
  return API_CALL(unmap(ptr, size));
}

static hipError_t set_access(char *start, size_t size, const hipMemAccessDesc *list, size_t count) {
  if (!list || count == 0 || !is_tiled(start, size)) return hipErrorInvalidValue;
  for (size_t i = 0; i < count; i++) TRY(check_location(&list[i].location));
  for (char *next = start; next < start + size;) {
    mapping *each = overlapping(next, 1);
    for (size_t i = 0; i < count; i++) each->access[list[i].location.id] = list[i].flags;
    unsigned any = 0;
    for (int device = 0; device < MAX_DEVICES; device++) any |= each->access[device];
    mprotect(each->base, each->size,
             !any                               ? PROT_NONE
             : any == hipMemAccessFlagsProtRead ? PROT_READ
                                                : PROT_READ | PROT_WRITE);
    next += each->size;
  }
  return hipSuccess;
}

hipError_t hipMemSetAccess(void *ptr, size_t size, const hipMemAccessDesc *desc, size_t count) {
  return API_CALL(set_access(ptr, size, desc, count));
}

static hipError_t get_access(unsigned long long *flags, const hipMemLocation *location,
                             const char *pointer) {
  TRY(check_location(location));
  const mapping *found = overlapping(pointer, 1);
  if (!flags || !found) return hipErrorInvalidValue;
  *flags = found->access[location->id];
  return hipSuccess;
}

hipError_t hipMemGetAccess(unsigned long long *flags, const hipMemLocation *location, void *ptr) {
  return API_CALL(get_access(flags, location, ptr));
}

static hipError_t retain(physical **result, const char *pointer) {
  const mapping *found = overlapping(pointer, 1);
  if (!result || !found) return hipErrorInvalidValue;
  *result = found->memory;
  found->memory->references++;
  return hipSuccess;
}

hipError_t hipMemRetainAllocationHandle(hipMemGenericAllocationHandle_t *handle, void *addr) {
  return API_CALL(retain(handle, addr));
}

static hipError_t get_properties(hipMemAllocationProp *properties, const physical *memory) {
  if (!properties || !handle_is(memory, HANDLE_PHYSICAL_MEMORY)) return hipErrorInvalidValue;
  *properties = memory->properties;
  return hipSuccess;
}

hipError_t hipMemGetAllocationPropertiesFromHandle(hipMemAllocationProp *prop,
                                                   hipMemGenericAllocationHandle_t handle) {
  return API_CALL(get_properties(prop, handle));
}

static hipError_t export_file(int *file, const physical *memory, hipMemAllocationHandleType type,
                              unsigned long long flags) {
  if (!file || !handle_is(memory, HANDLE_PHYSICAL_MEMORY) || flags ||
      type != hipMemHandleTypePosixFileDescriptor || memory->properties.requestedHandleType != type)
    return hipErrorInvalidValue;
  *file = fcntl(memory->file, F_DUPFD_CLOEXEC, 0);
  return *file < 0 ? hipErrorOutOfMemory : hipSuccess;
}

hipError_t hipMemExportToShareableHandle(void *shareableHandle,
                                         hipMemGenericAllocationHandle_t handle,
                                         hipMemAllocationHandleType handleType,
                                         unsigned long long flags) {
  return API_CALL(export_file(shareableHandle, handle, handleType, flags));
}

static hipError_t import_file(physical **result, int file, hipMemAllocationHandleType type) {
  struct stat status;
  if (!result || type != hipMemHandleTypePosixFileDescriptor || fstat(file, &status) ||
      !status.st_size || !is_whole(status.st_size))
    return hipErrorInvalidValue;
  const hipMemAllocationProp properties = {
      .type = hipMemAllocationTypePinned, .location = {hipMemLocationTypeDevice, current_device()}};
  const int own = fcntl(file, F_DUPFD_CLOEXEC, 0);
  if (own < 0) return hipErrorOutOfMemory;
  *result = new_physical((physical){.properties = properties, .size = status.st_size, .file = own});
  return hipSuccess;
}

hipError_t hipMemImportFromShareableHandle(hipMemGenericAllocationHandle_t *handle, void *osHandle,
                                           hipMemAllocationHandleType shHandleType) {
  return API_CALL(import_file(handle, (int)(intptr_t)osHandle, shHandleType));
}
