// The cells that a scenario's threads contend for, in guarded memory with noise between them.
#ifndef HIPTEST_ATOMICS_CELLS_H_
#define HIPTEST_ATOMICS_CELLS_H_

#include "hiptest/atomics/oracle/cells_view.h"
#include "hiptest/common/hiptest.h"

typedef struct {
  const value_type *type;
  ht_buffer *buffer;
  cells_view view;
} cell_array;

// Takes the memory from its axis. The pattern is one of:
//   same_address  one cell, whose address the compiler can deduce
//   one_cell      one cell, whose address is known only at run time
//   adjacent      a warp's worth of cells, side by side
//   scattered     the same cells, 128 bytes apart
cell_array cells_new(ht_test *t, const value_type *type, const char *pattern);

// Any number of cells, side by side.
cell_array cells_in_a_row(ht_test *t, const value_type *type, unsigned count);

// Gives each cell its value.
void cells_write(const cell_array *cells, const uint64_t *values);

// Reads each cell's value, and checks that no byte around the cells has changed.
void cells_read(ht_test *t, const cell_array *cells, uint64_t *values);

// How many of these blocks to launch. Shared memory is one block's. Atomics on host memory cross
// the bus one by one, so they get a few blocks unless the effort is full. At the least effort, all
// memory does.
unsigned blocks_for(ht_test *t, const cell_array *cells, unsigned wanted, unsigned few);

#endif  // HIPTEST_ATOMICS_CELLS_H_
