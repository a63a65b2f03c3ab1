// It is built twice, so that only a scenario about managed variables loads any.
#include "hiptest/common/kernel.h"

#include "hiptest/language/variable_kernels.h"

#ifdef WITH_MANAGED
__managed__ variable_record managed_initialized = INITIAL_RECORD;
__managed__ variable_record managed_blank;
__managed__ unsigned long long managed_sum;
#define VARIABLE(space, kind, use) \
  ((void)(space), (kind) == BLANK ? use(managed_blank) : use(managed_initialized))
#else
__device__ variable_record device_initialized = INITIAL_RECORD;
__device__ variable_record device_blank;
__constant__ variable_record constant_initialized = INITIAL_RECORD;
__constant__ variable_record constant_blank;
#define VARIABLE(space, kind, use)                                                        \
  ((space) == IN_DEVICE ? ((kind) == BLANK ? use(device_blank) : use(device_initialized)) \
                        : ((kind) == BLANK ? use(constant_blank) : use(constant_initialized)))
#endif

namespace {

// Each thread reads another address, which a constant cache has to serve in turns.
#define OWN_BYTE(variable) reinterpret_cast<const uint8_t *>(&(variable))[threadIdx.x]

__global__ void read_variable(variable_space space, variable_kind kind, variable_record *copy) {
  reinterpret_cast<uint8_t *>(copy)[threadIdx.x] = VARIABLE(space, kind, OWN_BYTE);
}

#ifdef WITH_MANAGED
__global__ void add_to_managed() {
  atomicAdd(&managed_sum, threadIdx.x + 1ULL);
}
#endif

}  // namespace

hipError_t launch_read_variable(variable_space space, variable_kind kind, variable_record *copy) {
  return ht_launch<read_variable>(1, unsigned{sizeof *copy}, nullptr, space, kind, copy);
}

#ifdef WITH_MANAGED
variable_record read_managed_on_host(variable_kind kind) {
  // clang 22 crashes on a conditional expression that chooses between the two.
  if (kind == BLANK) return managed_blank;
  return managed_initialized;
}

uint64_t swap_managed_on_host(uint64_t value) {
  const uint64_t before = managed_sum;
  managed_sum = value;
  return before;
}

hipError_t launch_add_to_managed(unsigned threads) {
  return ht_launch<add_to_managed>(1, threads, nullptr);
}
#else
const void *variable_symbol(variable_space space, variable_kind kind) {
  return VARIABLE(space, kind, ht_symbol);
}
#endif
