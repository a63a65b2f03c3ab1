#include <hip/hip_runtime.h>

#include "hiptest/endurance/kit/mark.h"

// Zero until the host stores something, so that each load of the module can leave its own mark.
__device__ unsigned bias;

extern "C" __global__ void mark_cell(unsigned *cell, const unsigned *before, unsigned mark) {
  leave_mark(cell, before, mark + bias);
}

#ifdef __HIP_REFERENCE__
const hipReferenceExport hipReferenceExports[] = {
    HIP_REFERENCE_KERNEL(mark_cell, 0, 0),
    HIP_REFERENCE_VARIABLE(bias),
    {},
};
#endif
