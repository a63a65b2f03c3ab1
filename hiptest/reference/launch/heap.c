// The heap is a budget. Each block comes from the host's allocator, so that AddressSanitizer
// watches its edges.
#include "hiptest/reference/launch/heap.h"

#include <search.h>
#include <stdlib.h>

#include "hiptest/reference/core/support.h"
#include "hiptest/reference/launch/block.h"
#include "hiptest/reference/memory/storage.h"

enum { DEFAULT_LIMIT = 8 << 20, BLOCK_ALIGNMENT = 16 };

typedef struct {
  void *start;
  size_t size;
} heap_block;

typedef struct {
  bool has_own_limit;
  bool was_used;
  size_t limit;
  size_t taken;
  void *blocks;
} device_heap;

static pthread_mutex_t heap_lock = PTHREAD_MUTEX_INITIALIZER;
static device_heap heaps[MAX_DEVICES];

static size_t limit_of(const device_heap *heap) {
  return heap->has_own_limit ? heap->limit : DEFAULT_LIMIT;
}

size_t heap_limit(int device) {
  return limit_of(&heaps[device]);
}

hipError_t heap_set_limit(int device, size_t limit) {
  if (limit > DEVICE_MEMORY_BYTES) return hipErrorOutOfMemory;
  device_heap *heap = &heaps[device];
  pthread_mutex_lock(&heap_lock);
  bool allowed = !heap->was_used;
  if (allowed) {
    heap->has_own_limit = true;
    heap->limit = limit;
  }
  pthread_mutex_unlock(&heap_lock);
  return allowed ? hipSuccess : hipErrorInvalidValue;
}

static int compare_blocks(const void *left, const void *right) {
  return compare_addresses(((const heap_block *)left)->start, ((const heap_block *)right)->start);
}

static void *take_block(device_heap *heap, size_t size) {
  heap->was_used = true;
  size_t room = limit_of(heap) - heap->taken;
  if (size == 0 || size > room || round_up(size, BLOCK_ALIGNMENT) > room) return NULL;
  void *start = storage_create(size);
  if (!start) return NULL;
  heap_block *block = new_zeroed(sizeof *block);
  *block = (heap_block){start, size};
  must_have(tsearch(block, &heap->blocks, compare_blocks));
  heap->taken += round_up(size, BLOCK_ALIGNMENT);
  return start;
}

static void give_back_block(device_heap *heap, void *start) {
  heap_block **entry = tfind(&(heap_block){.start = start}, &heap->blocks, compare_blocks);
  if (!entry) fatal("a kernel freed %p, which is not a live block of the device heap", start);
  heap_block *block = *entry;
  tdelete(block, &heap->blocks, compare_blocks);
  heap->taken -= round_up(block->size, BLOCK_ALIGNMENT);
  storage_destroy(block->start, block->size);
  free(block);
}

void *hipReferenceMalloc(size_t size) {
  const kernel_launch *launch = block_current_launch();
  if (!launch) return malloc(size);
  pthread_mutex_lock(&heap_lock);
  void *start = take_block(&heaps[launch->device], size);
  pthread_mutex_unlock(&heap_lock);
  return start;
}

void hipReferenceFree(void *pointer) {
  const kernel_launch *launch = block_current_launch();
  if (!launch || !pointer) {
    free(pointer);
    return;
  }
  pthread_mutex_lock(&heap_lock);
  give_back_block(&heaps[launch->device], pointer);
  pthread_mutex_unlock(&heap_lock);
}
