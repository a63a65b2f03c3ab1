// For .hip files: brings a thread to its cell, and a launcher to its type.
#ifndef HIPTEST_ATOMICS_CELLS_DEVICE_H_
#define HIPTEST_ATOMICS_CELLS_DEVICE_H_

#include "hiptest/common/kernel.h"

#include "hiptest/atomics/oracle/cells_view.h"
#include "hiptest/common/bits.h"

__device__ inline unsigned thread_in_grid() {
  return blockIdx.x * blockDim.x + threadIdx.x;
}

// Compilers merge a warp's atomics when they can prove that the address is the same, so that case
// has a call of its own.
template <typename T, bool is_deducible, typename Work>
__device__ void work_at(char *first, cells_view cells, unsigned thread, Work work) {
  work(reinterpret_cast<T *>(is_deducible ? first : first + thread % cells.count * cells.stride));
}

// Calls `work(cell)`. Each address space has its own call, and so its own instructions.
template <typename T, bool is_deducible, typename Work>
__device__ void work_on_cell(cells_view cells, unsigned thread, Work work) {
  if (!cells.in_shared) return work_at<T, is_deducible>(cells.first, cells, thread, work);

  alignas(16) static __shared__ char copy[MAX_SHARED_CELL_BYTES];
  for (unsigned i = threadIdx.x; i < cells.bytes; i += blockDim.x) copy[i] = cells.first[i];
  __syncthreads();
  work_at<T, is_deducible>(copy, cells, thread, work);
  __syncthreads();
  for (unsigned i = threadIdx.x; i < cells.bytes; i += blockDim.x) cells.first[i] = copy[i];
}

// Calls `launch` with a value of the type.
template <typename Launch>
hipError_t with_type(type_id type, Launch launch) {
  switch (type) {
    case TYPE_INT:
      return launch(0);
    case TYPE_UINT:
      return launch(0U);
    case TYPE_ULONG:
      return launch(0UL);
    case TYPE_ULLONG:
      return launch(0ULL);
    case TYPE_LLONG:
      return launch(0LL);
    case TYPE_FLOAT:
      return launch(0.0F);
    case TYPE_DOUBLE:
      return launch(0.0);
    default:
      return hipErrorInvalidValue;
  }
}

#endif  // HIPTEST_ATOMICS_CELLS_DEVICE_H_
