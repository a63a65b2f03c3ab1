// The registry of all memory that the runtime knows, and each device's account.
#ifndef HIPTEST_REFERENCE_MEMORY_ALLOCATION_H_
#define HIPTEST_REFERENCE_MEMORY_ALLOCATION_H_

#include "hiptest/reference/core/runtime.h"

typedef enum {
  MEMORY_PAGEABLE,  // Not in the registry.
  MEMORY_DEVICE,
  MEMORY_MANAGED,
  MEMORY_PINNED,
  MEMORY_REGISTERED,
  MEMORY_ARRAY,
} memory_kind;

// Only the first has storage that the registry makes and destroys.
typedef enum { ORIGIN_OWN, ORIGIN_APPLICATION, ORIGIN_IMPORT, ORIGIN_RESERVATION } origin;

typedef struct {
  char *base;
  size_t size;
  memory_kind kind;
  int device;
  unsigned flags;
  hipMemPool_t pool;  // If set, the pool pays for the memory.
  bool is_being_freed;
  origin origin;
  unsigned long long id;  // Never reused.
  int shared_file;        // Above 0 once it has been exported.
  bool synchronous_memops;
  struct page_advice *advice;  // Of managed memory, made at the first use.
  struct graph_block *graph_block;
} allocation;

// Registers a copy of `wanted`. Its base is new storage, if its origin is ORIGIN_OWN.
hipError_t allocation_create(allocation wanted, allocation **result);
void allocation_destroy(allocation *memory);

// An allocation that overlaps the range, or null.
allocation *allocation_find(const void *start, size_t size);

// The allocation that starts at `base` and that nobody is freeing, or null.
allocation *allocation_to_free(const void *base);

// Whether hipFree and hipFreeAsync may release it. Other kinds have calls of their own.
static inline bool is_freeable(const allocation *memory) {
  return memory->origin == ORIGIN_OWN || memory->pool;
}

// Fails if the range is null, or leaves the allocation in which it starts.
hipError_t classify_range(const void *start, size_t size, memory_kind *kind);

hipError_t device_memory_take(int device, size_t size);
void device_memory_give_back(int device, size_t size);
size_t device_memory_free(int device);

#endif  // HIPTEST_REFERENCE_MEMORY_ALLOCATION_H_
