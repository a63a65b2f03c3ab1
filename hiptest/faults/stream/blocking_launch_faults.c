// A launch that holds up the host.
#include "hiptest/faults/kit/order.h"

static hipError_t launch_blocks(const void *kernel, dim3 grid, dim3 block, void **arguments,
                                size_t shared, hipStream_t stream) {
  const hipError_t status = hipLaunchKernel(kernel, grid, block, arguments, shared, stream);
  if (status != hipSuccess || !ht_fires_if(ht_is_busy(stream))) return status;
  return hipStreamSynchronize(stream);
}

HT_FAULT(launch_blocks, "A launch waits until its kernel has run.") {
  ht_hooks.on_hipLaunchKernel = launch_blocks;
}
