#include <hip/hip_runtime.h>

#include "hiptest/launch/kit/counter.h"

#if STEP == 1
#define OWN only_in_1
#else
#define OWN only_in_2
#endif

__device__ unsigned counter = STEP;
__device__ unsigned OWN = STEP;
__constant__ char letters[] = LETTERS;
__device__ char zeros[ZERO_BYTES];

extern "C" __global__ void advance(unsigned *out) {
  *out = counter += STEP;
}

extern "C" __global__ void peek(unsigned *out) {
  *out = OWN + letters[threadIdx.x] + zeros[ZERO_BYTES - 1 - threadIdx.x];
}

#ifdef __HIP_REFERENCE__
#define EXPANDED_VARIABLE(name) HIP_REFERENCE_VARIABLE(name)
const hipReferenceExport hipReferenceExports[] = {
    HIP_REFERENCE_KERNEL(advance, 0, 0),
    HIP_REFERENCE_KERNEL(peek, 0, 0),
    HIP_REFERENCE_VARIABLE(counter),
    EXPANDED_VARIABLE(OWN),
    HIP_REFERENCE_VARIABLE(letters),
    HIP_REFERENCE_VARIABLE(zeros),
    {},
};
#endif
