#ifndef HIPTEST_ATOMICS_UPDATE_KERNELS_H_
#define HIPTEST_ATOMICS_UPDATE_KERNELS_H_

#include "hiptest/atomics/oracle/cells_view.h"
#include "hiptest/atomics/oracle/operations.h"
#include "hiptest/common/api/types.h"

#ifdef __cplusplus
extern "C" {
#endif

bool sdk_has(atomic_call call);

// Thread i makes the call on its cell, with the arguments in steps[i]. A call whose result is not
// kept compiles to another instruction.
hipError_t launch_update(cells_view cells, grid_shape grid, atomic_call call, atomic_step *steps,
                         bool keeps_result, hipStream_t stream);

#ifdef __cplusplus
}
#endif

#endif  // HIPTEST_ATOMICS_UPDATE_KERNELS_H_
