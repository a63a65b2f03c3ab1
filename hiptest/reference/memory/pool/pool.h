// Stream-ordered pools.
#ifndef HIPTEST_REFERENCE_MEMORY_POOL_POOL_H_
#define HIPTEST_REFERENCE_MEMORY_POOL_POOL_H_

#include <sys/queue.h>

#include "hiptest/reference/memory/allocation.h"
#include "hiptest/reference/stream/operation.h"

typedef struct ihipMemPoolHandle_t {
  handle_kind handle;
  LIST_ENTRY(ihipMemPoolHandle_t) link;
  int device;
  bool is_destroyed;  // It lives on until its last allocation is freed.
  bool is_exportable;
  bool is_imported;
  bool is_accessible[MAX_DEVICES];
  int follow_events;
  int allow_opportunistic;
  int allow_internal;
  uint64_t release_threshold;
  uint64_t used;
  uint64_t used_high;
  uint64_t reserved;
  uint64_t reserved_high;
} memory_pool;

memory_pool *pool_new(int device);
memory_pool *pool_current(int device);
hipError_t pool_allocate(memory_pool *pool, size_t size, void **pointer);

// Frees any allocation. If it came from a pool, that keeps the bytes in reserve.
void pool_release(allocation *memory);

// The operations that allocate in a graph, and that free in a graph or a stream.
hipError_t graph_block_create(int device, size_t size, void **pointer, operation *node);
hipError_t free_operation(void *pointer, bool in_graph, operation *work);

// Whether a launch has made a graph's allocation, and nobody has freed it.
bool graph_block_is_live(const allocation *memory);
// Frees an allocation that a graph can still launch again.
void graph_block_free(allocation *memory);

// At each synchronization, pools give up the reserve that exceeds their release threshold.
void pools_release_excess(void);

#endif  // HIPTEST_REFERENCE_MEMORY_POOL_POOL_H_
