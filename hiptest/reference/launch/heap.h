// The heap behind malloc and free in kernels.
#ifndef HIPTEST_REFERENCE_LAUNCH_HEAP_H_
#define HIPTEST_REFERENCE_LAUNCH_HEAP_H_

#include "hiptest/reference/core/runtime.h"

size_t heap_limit(int device);

// As in CUDA, the limit is fixed once a kernel has used the heap.
hipError_t heap_set_limit(int device, size_t limit);

#endif  // HIPTEST_REFERENCE_LAUNCH_HEAP_H_
