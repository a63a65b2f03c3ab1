// What a graph's fill nodes share with the fill calls.
#ifndef HIPTEST_REFERENCE_MEMORY_TRANSFER_FILL_H_
#define HIPTEST_REFERENCE_MEMORY_TRANSFER_FILL_H_

#include "hiptest/reference/stream/operation.h"

// Checks a fill that is not empty. The extent's width is in elements.
hipError_t fill_prepare(hipPitchedPtr target, uint32_t value, unsigned element_size,
                        hipExtent extent, operation *work, memory_kind *kind);

#endif  // HIPTEST_REFERENCE_MEMORY_TRANSFER_FILL_H_
