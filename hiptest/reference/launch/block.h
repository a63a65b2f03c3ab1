// Runs one block's threads on the calling host thread, with barriers and warps.
#ifndef HIPTEST_REFERENCE_LAUNCH_BLOCK_H_
#define HIPTEST_REFERENCE_LAUNCH_BLOCK_H_

#include "hiptest/reference/core/runtime.h"
#include "hiptest/reference/launch/kernel_abi.h"

typedef struct {
  _Atomic uint64_t arrivals;  // It only grows, by the number of blocks at each barrier.
} grid_barrier;

typedef struct {
  hipReferenceFunction kernel;
  hipReferenceThunk thunk;
  void *const *arguments;
  dim3 grid;
  dim3 block;
  size_t shared_bytes;
  int device;
  grid_barrier *barrier;  // Set while it runs.
} kernel_launch;

static inline uint64_t block_count(const kernel_launch *launch) {
  return (uint64_t)launch->grid.x * launch->grid.y * launch->grid.z;
}

void block_run(const kernel_launch *launch, uint64_t block_number);

// The launch whose code the calling thread is running, or null in host code.
const kernel_launch *block_current_launch(void);

// Frees what the calling thread has kept.
void block_release_thread(void);

#endif  // HIPTEST_REFERENCE_LAUNCH_BLOCK_H_
