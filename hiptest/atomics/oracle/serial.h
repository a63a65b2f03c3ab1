// The oracle for any operation: some serial order of a cell's steps must give each step the value
// that it returned, and leave the final value.
#ifndef HIPTEST_ATOMICS_ORACLE_SERIAL_H_
#define HIPTEST_ATOMICS_ORACLE_SERIAL_H_

#include "hiptest/atomics/oracle/operations.h"

// Step i worked on cell i % cells.
typedef struct {
  atomic_call call;
  const atomic_step *steps;
  size_t step_count;
  size_t cells;
  const uint64_t *initial;  // One for each cell.
  const uint64_t *final;
} update_history;

// Returns whether the history is right, and otherwise writes what is wrong with it.
bool fits_serial_order(const update_history *history, char *problem, size_t problem_size);

#endif  // HIPTEST_ATOMICS_ORACLE_SERIAL_H_
