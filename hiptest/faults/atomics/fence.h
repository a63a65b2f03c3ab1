// A mutation of the fences. fence_faults.c describes it. Merely dropping a fence shows on few
// machines, so each writer gets a store buffer that holds its data back until after its flag.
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

// Only a block's first thread has a buffer. A store of 1 is taken for a flag. An odd message waits
// for the next one, which the writer sends once the reader has moved on, so no delay is raced. The
// last message is even, and leaves the buffer empty.
__device__ inline unsigned buffered_exchange(unsigned *address, unsigned value) {
  if (threadIdx.x != 0 || blockIdx.x >= kBufferedBlocks || value == 1)
    return atomicExch(address, value);
  HeldStore &held = held_stores[blockIdx.x];
  if (held.address) atomicExch(held.address, held.value);
  held.address = nullptr;
  if (value % 2 && HT_MUTATION(fence_does_not_order_stores)) {
    held = {address, value};
    return 0;
  }
  return atomicExch(address, value);
}

}  // namespace ht_mutant
}  // namespace

#define atomicExch ht_mutant::buffered_exchange

#endif  // HIPTEST_FAULTS_ATOMICS_FENCE_H_
