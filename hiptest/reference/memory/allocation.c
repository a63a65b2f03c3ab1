#include "hiptest/reference/memory/allocation.h"

#include <search.h>
#include <stdlib.h>
#include <sys/mman.h>

#include "hiptest/reference/core/support.h"
#include "hiptest/reference/memory/storage.h"

static void *registry;
static size_t used_bytes[MAX_DEVICES];

size_t device_memory_free(int device) {
  return DEVICE_MEMORY_BYTES - used_bytes[device];
}

hipError_t device_memory_take(int device, size_t size) {
  if (size > device_memory_free(device)) return hipErrorOutOfMemory;
  used_bytes[device] += size;
  return hipSuccess;
}

void device_memory_give_back(int device, size_t size) {
  used_bytes[device] -= size;
}

// Ranges that overlap compare as equal.
static int compare_ranges(const void *left_range, const void *right_range) {
  const allocation *left = left_range;
  const allocation *right = right_range;
  uintptr_t left_start = (uintptr_t)left->base;
  uintptr_t right_start = (uintptr_t)right->base;
  if (left_start < right_start) return right_start - left_start < left->size ? 0 : -1;
  return left_start - right_start < right->size ? 0 : 1;
}

static size_t device_cost(const allocation *memory) {
  bool on_host = memory->kind == MEMORY_PINNED || memory->kind == MEMORY_REGISTERED;
  return on_host || memory->pool || memory->origin != ORIGIN_OWN
             ? 0
             : round_up(memory->size, PITCH_ALIGNMENT);
}

hipError_t allocation_create(allocation wanted, allocation **result) {
  if (wanted.size > DEVICE_MEMORY_BYTES) return hipErrorOutOfMemory;
  TRY(device_memory_take(wanted.device, device_cost(&wanted)));
  if (wanted.origin == ORIGIN_OWN) wanted.base = storage_create(wanted.size);
  if (!wanted.base) {
    device_memory_give_back(wanted.device, device_cost(&wanted));
    return hipErrorOutOfMemory;
  }
  allocation *memory = new_zeroed(sizeof *memory);
  static unsigned long long last_id;
  *memory = wanted;
  memory->id = ++last_id;
  allocation **entry = must_have(tsearch(memory, &registry, compare_ranges));
  if (*entry != memory) fatal("%p was freed while it was registered", (void *)(*entry)->base);
  *result = memory;
  return hipSuccess;
}

void allocation_destroy(allocation *memory) {
  tdelete(memory, &registry, compare_ranges);
  device_memory_give_back(memory->device, device_cost(memory));
  if (memory->shared_file > 0) storage_unshare(memory->base, memory->size, memory->shared_file);
  if (memory->origin == ORIGIN_OWN) storage_destroy(memory->base, memory->size);
  if (memory->origin == ORIGIN_IMPORT) munmap(memory->base, memory->size);
  free(memory->advice);
  free(memory);
}

allocation *allocation_find(const void *start, size_t size) {
  allocation range = {.base = (char *)start, .size = size};
  allocation **entry = tfind(&range, &registry, compare_ranges);
  return entry ? *entry : NULL;
}

allocation *allocation_to_free(const void *base) {
  allocation *memory = allocation_find(base, 1);
  return memory && memory->base == base && !memory->is_being_freed ? memory : NULL;
}

hipError_t classify_range(const void *start, size_t size, memory_kind *kind) {
  if (!start || size > UINTPTR_MAX - (uintptr_t)start) return hipErrorInvalidValue;
  const allocation *memory = allocation_find(start, 1);
  if (memory && size > memory->size - (size_t)((const char *)start - memory->base)) {
    return hipErrorInvalidValue;
  }
  *kind = memory ? memory->kind : MEMORY_PAGEABLE;
  return hipSuccess;
}
