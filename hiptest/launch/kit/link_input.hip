// An input for the linker, whose kernel store_STEP stores STEP.
#include <hip/hip_runtime.h>

#if STEP == 1
#define STORE store_1
#else
#define STORE store_2
#endif

extern "C" __global__ void STORE(unsigned *out) {
  *out = STEP;
}

#ifdef __HIP_REFERENCE__
#define EXPANDED_KERNEL(name) HIP_REFERENCE_KERNEL(name, 0, 0)
const hipReferenceExport hipReferenceExports[] = {EXPANDED_KERNEL(STORE), {}};
#endif
