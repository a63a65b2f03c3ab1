#ifndef HIPTEST_ATOMICS_EXCHANGE_KERNELS_H_
#define HIPTEST_ATOMICS_EXCHANGE_KERNELS_H_

#include "hiptest/atomics/oracle/cells_view.h"
#include "hiptest/common/api/types.h"

#ifdef __cplusplus
extern "C" {
#endif

// Threads are numbered from `first_thread`. Thread i exchanges token i into its cell, and keeps
// what it got in returned[i].
hipError_t launch_exchange(cells_view cells, grid_shape grid, unsigned first_thread, uint64_t seed,
                           void *returned, hipStream_t stream);

#ifdef __cplusplus
}
#endif

#endif  // HIPTEST_ATOMICS_EXCHANGE_KERNELS_H_
