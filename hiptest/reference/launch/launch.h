// What every launch function comes down to.
#ifndef HIPTEST_REFERENCE_LAUNCH_LAUNCH_H_
#define HIPTEST_REFERENCE_LAUNCH_LAUNCH_H_

#include "hiptest/reference/launch/kernel.h"
#include "hiptest/reference/stream/stream.h"

typedef enum { LAUNCH_PLAIN, LAUNCH_COOPERATIVE } launch_kind;

// A size that the request cannot hold becomes one that is refused.
static inline hipKernelNodeParams launch_request(const void *kernel, dim3 grid, dim3 block,
                                                 size_t shared_bytes, void **arguments,
                                                 void **extra) {
  return (hipKernelNodeParams){
      .func = (void *)kernel,
      .gridDim = grid,
      .blockDim = block,
      .sharedMemBytes = shared_bytes < UINT32_MAX ? (unsigned)shared_bytes : UINT32_MAX,
      .kernelParams = arguments,
      .extra = extra};
}

hipError_t launch_check(const hipKernelNodeParams *request, launch_kind kind, int device);

// The stream must be the current device's.
hipError_t launch_submit(hipKernelNodeParams request, launch_kind kind, hipStream_t handle);

// The same for the driver-style functions. They take only a hipFunction_t, and call a bad shape an
// invalid value.
hipError_t launch_function(hipKernelNodeParams request, launch_kind kind, hipStream_t handle);

#endif  // HIPTEST_REFERENCE_LAUNCH_LAUNCH_H_
