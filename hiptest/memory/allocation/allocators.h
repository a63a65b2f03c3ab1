// Every way to get linear memory, behind one pair of functions.
#ifndef HIPTEST_MEMORY_ALLOCATION_ALLOCATORS_H_
#define HIPTEST_MEMORY_ALLOCATION_ALLOCATORS_H_

#include "hiptest/common/hiptest.h"

typedef struct {
  const char *name;
  ht_memory memory;
  hipError_t (*allocate)(void **ptr, size_t size);
  hipError_t (*release)(void *ptr);
  const char *maker, *freer;  // The HIP functions behind those two.
} allocator;

// The one that the axis "allocator" names.
const allocator *chosen_allocator(ht_test *t);

// Allocates, and models the memory. It starts as noise.
ht_buffer *allocate_buffer(ht_test *t, const allocator *from, size_t size);

// A kernel writes all of the memory, and the harness reads it back.
void expect_usable(ht_test *t, ht_buffer *buffer);

// For after a refused call: the error is not sticky, and memory can still be had and used.
void expect_runtime_works(ht_test *t);

#endif  // HIPTEST_MEMORY_ALLOCATION_ALLOCATORS_H_
