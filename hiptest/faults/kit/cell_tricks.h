// What the mutations of atomics are made of. Include it before any atomic is renamed.
#ifndef HIPTEST_FAULTS_KIT_CELL_TRICKS_H_
#define HIPTEST_FAULTS_KIT_CELL_TRICKS_H_

#include "hiptest/faults/kit/mutant.h"

#include <type_traits>

namespace {
namespace ht_mutant {

template <typename T>
using Bits = std::conditional_t<sizeof(T) == 4, unsigned, unsigned long long>;

template <typename T>
__device__ Bits<T> bits_of(T value) {
  Bits<T> bits;
  memcpy(&bits, &value, sizeof bits);
  return bits;
}

template <typename T>
__device__ T value_of(Bits<T> bits) {
  T value;
  memcpy(&value, &bits, sizeof value);
  return value;
}

template <typename T>
__device__ Bits<T> *bits_at(T *address) {
  return reinterpret_cast<Bits<T> *>(address);
}

template <typename T>
__device__ T read_cell(T *address) {
  return value_of<T>(atomicOr(bits_at(address), Bits<T>{0}));
}

// The first half of an update that is not atomic. The fence lets other threads in.
template <typename T>
__device__ T read_and_linger(T *address) {
  const T old = read_cell(address);
  __threadfence();
  return old;
}

// The other cell of an aligned pair, which is in the same allocation.
template <typename T>
__device__ T *neighbour(T *address) {
  return reinterpret_cast<uintptr_t>(address) & sizeof(T) ? address - 1 : address + 1;
}

// Replaces the cell's value by `next(value)`, and returns the old one. Under heavy contention it
// gives up on being atomic, which bounds its time and is one more way of being wrong.
template <typename T, typename Next>
__device__ T change(T *address, Next next) {
  Bits<T> old = bits_of(read_cell(address));
  for (int attempt = 0; attempt < 16; attempt++) {
    const Bits<T> seen = atomicCAS(bits_at(address), old, bits_of<T>(next(value_of<T>(old))));
    if (seen == old) return value_of<T>(old);
    old = seen;
  }
  return value_of<T>(atomicExch(bits_at(address), bits_of<T>(next(value_of<T>(old)))));
}

}  // namespace ht_mutant
}  // namespace

#endif  // HIPTEST_FAULTS_KIT_CELL_TRICKS_H_
