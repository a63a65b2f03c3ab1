// The oracle for exchanges. For each cell, the links "returned -> stored" must form one chain from
// the initial value, through every thread of that cell, to the final value.
#ifndef HIPTEST_ATOMICS_ORACLE_CHAIN_H_
#define HIPTEST_ATOMICS_ORACLE_CHAIN_H_

#include "hiptest/atomics/oracle/types.h"

// Thread i stored token i in cell i % cells. Cell c began with token threads + c.
typedef struct {
  size_t size;  // Of a value.
  uint64_t seed;
  size_t threads;
  size_t cells;           // A power of two.
  const void *returned;   // One value for each thread.
  const uint64_t *final;  // One for each cell.
} exchange_history;

// Returns whether the history is right, and otherwise writes what is wrong with it.
bool forms_chains(const exchange_history *history, char *problem, size_t problem_size);

#endif  // HIPTEST_ATOMICS_ORACLE_CHAIN_H_
