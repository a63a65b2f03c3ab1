// The kernels of the device scenarios.
#ifndef HIPTEST_DEVICE_KERNELS_H_
#define HIPTEST_DEVICE_KERNELS_H_

#include "hiptest/common/api/types.h"

#ifdef __cplusplus
extern "C" {
#endif

// One block. Each thread adds 1 to the first word, and the second becomes the warp's size.
hipError_t launch_census(unsigned *words, unsigned threads, hipStream_t stream);

// Fills that much dynamic shared memory, and adds the number of words that read back to `*right`.
hipError_t launch_shared_round_trip(unsigned *right, size_t bytes);

// Adds to an unsigned variable of the device, which starts as 0.
hipError_t launch_add_to_total(unsigned amount);
const void *total_symbol(void);

// Reads the clock that often, and touches no memory.
hipError_t launch_idle(unsigned rounds, hipStream_t stream);

#ifdef __cplusplus
}
#endif

#endif  // HIPTEST_DEVICE_KERNELS_H_
