// A mutation of the fences. fence_faults.c describes it. Merely dropping a fence shows on few
// machines, so each writer gets a store buffer, which holds its data back until a fence drains it.
// The buffer is there with the fault off too, so a kernel that lacks its fence cannot pass.
#ifndef HIPTEST_FAULTS_ATOMICS_FENCE_H_
#define HIPTEST_FAULTS_ATOMICS_FENCE_H_

#include "hiptest/faults/kit/mutant.h"

namespace {
namespace ht_mutant {

struct HeldStore {
  unsigned *address;
  unsigned value;
};

constexpr unsigned kBufferedBlocks = 1024;
__device__ HeldStore held_stores[kBufferedBlocks];

// Only a block's first thread has a buffer.
__device__ inline HeldStore *own_buffer() {
  return threadIdx.x == 0 && blockIdx.x < kBufferedBlocks ? &held_stores[blockIdx.x] : nullptr;
}

__device__ inline void drain(HeldStore *held) {
  if (held->address) atomicExch(held->address, held->value);
  held->address = nullptr;
}

// A store of 1 is taken for a flag. Without a fence, an odd message waits for the next one, which
// the writer sends once the reader has moved on, so no delay is raced. The last message is even,
// and leaves the buffer empty.
__device__ inline unsigned buffered_exchange(unsigned *address, unsigned value) {
  HeldStore *held = own_buffer();
  if (!held || value == 1) return atomicExch(address, value);
  drain(held);
  if (value % 2 == 0) return atomicExch(address, value);
  *held = {address, value};
  return 0;
}

template <typename Fence>
__device__ void draining(Fence fence) {
  HeldStore *held = own_buffer();
  if (held && held->address) {
    if (HT_MUTATION(fence_does_not_order_stores)) return;
    drain(held);
  }
  fence();
}

__device__ inline void block_fence() {
  draining([] { __threadfence_block(); });
}

__device__ inline void device_fence() {
  draining([] { __threadfence(); });
}

__device__ inline void system_fence() {
  draining([] { __threadfence_system(); });
}

}  // namespace ht_mutant
}  // namespace

#define atomicExch ht_mutant::buffered_exchange
#define __threadfence_block ht_mutant::block_fence
#define __threadfence ht_mutant::device_fence
#define __threadfence_system ht_mutant::system_fence

#endif  // HIPTEST_FAULTS_ATOMICS_FENCE_H_
