// The table of kernels. An entry is also what a hipFunction_t or a hipKernel_t points to.
#ifndef HIPTEST_REFERENCE_LAUNCH_KERNEL_H_
#define HIPTEST_REFERENCE_LAUNCH_KERNEL_H_

#include "hiptest/reference/core/runtime.h"
#include "hiptest/reference/launch/kernel_abi.h"

enum { ANY_DEVICE = -1 };

typedef struct {
  size_t size;
  size_t offset;  // In a packed buffer.
} kernel_parameter;

typedef struct ihipModuleSymbol_t {
  handle_kind handle;
  hipReferenceFunction function;
  hipReferenceThunk thunk;
  const char *name;     // Null if only hipReferenceAddKernel has told of it.
  struct image *image;  // Null if it is a part of the program.
  int device;
  int max_threads;
  int static_shared;
  int max_dynamic_shared;
  int carveout;
  size_t parameter_count;
  kernel_parameter parameters[];
} kernel_entry;

kernel_entry *kernel_add(const hipReferenceExport *row);
void kernel_remove(kernel_entry *entry);

// Takes a kernel's address or its handle, as HIP's functions with a `const void *` do.
hipError_t kernel_find(const void *address, kernel_entry **entry);

static inline hipError_t check_function(hipFunction_t function) {
  return handle_is(function, HANDLE_KERNEL) ? hipSuccess : hipErrorInvalidHandle;
}

// A compute unit runs one block at a time, so the answer is 1 or 0.
static inline int blocks_per_unit(const kernel_entry *entry, int threads, size_t shared_bytes) {
  return threads <= entry->max_threads && shared_bytes <= (size_t)entry->max_dynamic_shared;
}

#endif  // HIPTEST_REFERENCE_LAUNCH_KERNEL_H_
