// Allocates each kind of memory for a buffer.
#ifndef HIPTEST_COMMON_DEVICE_ALLOCATION_H_
#define HIPTEST_COMMON_DEVICE_ALLOCATION_H_

#include "hiptest/common/buffer.h"
#include "hiptest/common/core/diff.h"

typedef struct {
  ht_memory memory;
  ht_layout layout;
  char *base;       // As the device addresses it.
  char *host_base;  // Null for device memory.
  bool is_registered;
} ht_allocation;

// The layout of a box with nothing around it.
ht_layout ht_exact_layout(ht_test *t, const ht_buffer_spec *spec);

// If this fails part way, ht_release still frees what there is.
void ht_allocate(ht_test *t, const ht_buffer_spec *spec, ht_allocation *allocation);
void ht_release(ht_test *t, ht_allocation *allocation);

#endif  // HIPTEST_COMMON_DEVICE_ALLOCATION_H_
