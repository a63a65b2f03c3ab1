#include "hiptest/common/kernel.h"

#include "hiptest/atomics/cells_device.h"
#include "hiptest/atomics/exchange_kernels.h"
#include "hiptest/atomics/oracle/token.h"
#include "hiptest/atomics/overloads.h"

namespace {

template <typename T, bool is_deducible>
__global__ void exchange(cells_view cells, unsigned first_thread, uint64_t seed, T *returned) {
  const unsigned thread = first_thread + thread_in_grid();
  work_on_cell<T, is_deducible>(cells, thread, [=](T *cell) {
    returned[thread] = atomicExch(cell, ht_from_bits<T>(token_of(seed, thread)));
  });
}

}  // namespace

hipError_t launch_exchange(cells_view cells, grid_shape grid, unsigned first_thread, uint64_t seed,
                           void *returned, hipStream_t stream) {
  return with_type(cells.type, [&](auto zero) {
    using T = decltype(zero);
    if constexpr (has_overload<T>(OP_EXCH, FORM_PLAIN)) {
      T *values = static_cast<T *>(returned);
      return cells.is_deducible ? ht_launch<exchange<T, true>>(grid.blocks, grid.threads, stream,
                                                               cells, first_thread, seed, values)
                                : ht_launch<exchange<T, false>>(grid.blocks, grid.threads, stream,
                                                                cells, first_thread, seed, values);
    } else {
      return hipErrorNotSupported;
    }
  });
}
