// Mutations of atomicExch. exchange_faults.c describes them.
#ifndef HIPTEST_FAULTS_ATOMICS_EXCHANGE_H_
#define HIPTEST_FAULTS_ATOMICS_EXCHANGE_H_

#include "hiptest/faults/kit/cell_tricks.h"

template <typename T>
__device__ T mutant_exchange(T *address, T value) {
  using namespace ht_mutant;
  if (HT_MUTATION(exchange_is_not_atomic)) {
    const T old = read_and_linger(address);
    atomicExch(address, value);
    return old;
  }
  if (HT_MUTATION(exchange_stores_nothing)) return read_cell(address);
  if (HT_MUTATION(exchange_vanishes)) return value;
  if (HT_MUTATION(exchange_hits_next_cell)) return atomicExch(neighbour(address), value);
  if (HT_MUTATION(exchange_spills_into_next_cell)) atomicExch(neighbour(address), value);
  if (HT_MUTATION(exchange_moves_half_its_bits)) {
    constexpr Bits<T> low = ~Bits<T>{0} >> 4 * sizeof(T);
    return change(address, [=](T old) {
      return value_of<T>((bits_of(old) & ~low) | (bits_of(value) & low));
    });
  }
  const T old = atomicExch(address, value);
  return HT_MUTATION(exchange_returns_its_argument) ? value : old;
}

#define atomicExch mutant_exchange

#endif  // HIPTEST_FAULTS_ATOMICS_EXCHANGE_H_
