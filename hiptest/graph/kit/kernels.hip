#include "hiptest/common/kernel.h"

#include "hiptest/graph/kit/kernels.h"

#ifdef __HIP_REFERENCE__
#include <unistd.h>
#endif

namespace {

#ifdef __HIP_REFERENCE__
constexpr int kMostLooks = 1 << 10;
#else
constexpr int kMostLooks = 1 << 20;
#endif

__device__ bool holds(const unsigned *hold) {
#ifdef __HIP_REFERENCE__
  // A spin would take the host's cores from the nodes that the hold is meant to let run first.
  usleep(20);
  // A host compiler's sanitizer takes a volatile load for a race.
  return __atomic_load_n(hold, __ATOMIC_ACQUIRE);
#else
  return *static_cast<const volatile unsigned *>(hold);
#endif
}

__global__ void relay(unsigned *to, const unsigned *from, const unsigned *hold) {
  for (int looks = 0; hold && looks < kMostLooks && holds(hold); looks++) __threadfence();
  *to = *from;
}

__global__ void shape(unsigned *cells) {
  if (blockIdx.x || blockIdx.y || blockIdx.z || threadIdx.x || threadIdx.y || threadIdx.z) return;
  const unsigned sizes[] = {gridDim.x, gridDim.y, gridDim.z, blockDim.x, blockDim.y, blockDim.z};
  for (int i = 0; i < 6; i++) cells[i] = sizes[i];
}

}  // namespace

const void *relay_kernel(void) {
  return ht_kernel_address<relay>();
}

const void *shape_kernel(void) {
  return ht_kernel_address<shape>();
}
