// This comes first, so that an assert of HIP's own takes its place.
#undef NDEBUG
#include <assert.h>

#include "hiptest/common/kernel.h"

#include "hiptest/language/stop_kernels.h"

#ifdef __HIP_PLATFORM_NVIDIA__
#define abort() __trap()
#endif

namespace {

constexpr int kAssertionLine = __LINE__ + 2;
__device__ void check_by_assertion(unsigned thread, unsigned limit) {
  assert(thread < limit);
}

__global__ void stop(stop_cause cause, unsigned limit, unsigned *marks) {
  const bool is_last = threadIdx.x == blockDim.x - 1;
  if (is_last) marks[0] = 1;
  __threadfence_system();
  __syncthreads();
  if (cause == BY_ASSERT) check_by_assertion(threadIdx.x, limit);
  if (cause == BY_TRAP && threadIdx.x >= limit) abort();
  if (is_last) marks[1] = 1;
}

}  // namespace

hipError_t launch_stop(stop_cause cause, unsigned threads, unsigned limit, unsigned *marks) {
  return ht_launch<stop>(1, threads, nullptr, cause, limit, marks);
}

assertion_source source_of_assertion() {
  return {"stop_kernels.hip", "thread < limit", kAssertionLine};
}
