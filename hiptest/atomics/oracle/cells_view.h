// The cells under test, as a kernel sees them.
#ifndef HIPTEST_ATOMICS_ORACLE_CELLS_VIEW_H_
#define HIPTEST_ATOMICS_ORACLE_CELLS_VIEW_H_

#include "hiptest/atomics/oracle/types.h"

enum {
  SCATTER_BYTES = 128,
  MAX_WARP_SIZE = 64,
  MAX_SHARED_CELL_BYTES = SCATTER_BYTES * MAX_WARP_SIZE
};

// Thread i works on the cell at first + i % count * stride.
typedef struct {
  char *first;
  type_id type;
  unsigned count;
  unsigned stride;
  unsigned bytes;     // Of the cells and the gaps after them.
  bool in_shared;     // One block copies those bytes to shared memory, and back afterwards.
  bool is_deducible;  // There is one cell, and the compiler can see that.
} cells_view;

typedef struct {
  unsigned blocks;
  unsigned threads;  // In each block.
} grid_shape;

static inline unsigned threads_in(grid_shape grid) {
  return grid.blocks * grid.threads;
}

#endif  // HIPTEST_ATOMICS_ORACLE_CELLS_VIEW_H_
