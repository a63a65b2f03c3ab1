// What copies need of an array.
#ifndef HIPTEST_REFERENCE_MEMORY_ARRAY_H_
#define HIPTEST_REFERENCE_MEMORY_ARRAY_H_

#include "hiptest/reference/memory/transfer/box.h"

hipError_t array_element_size(hipArray_const_t handle, size_t *size);

// Places a box that is not empty. Its x and width are in bytes, and must be whole elements.
hipError_t array_locate(hipArray_const_t handle, hipPos position, hipExtent extent, box_side *side);

#endif  // HIPTEST_REFERENCE_MEMORY_ARRAY_H_
