// The kernels and device variables of the endurance scenarios.
#ifndef HIPTEST_ENDURANCE_KIT_KERNELS_H_
#define HIPTEST_ENDURANCE_KIT_KERNELS_H_

#include "hiptest/common/api/types.h"
#include "hiptest/endurance/kit/pattern.h"

#ifdef __cplusplus
extern "C" {
#endif

enum { MAX_CELLS = 1 << 19, DENTS = 64 };

// Arguments that take a kilobyte. The mark is the sum of the words.
typedef struct {
  unsigned words[256];
} wide_mark;

// These take (unsigned *cell, const unsigned *before), and then an unsigned or a wide_mark.
const void *mark_kernel(void);
const void *wide_mark_kernel(void);

// Takes (unsigned *cell, const unsigned *cells, unsigned count), and adds the number of those cells
// that have a mark.
const void *census_kernel(void);

// A variable of MAX_CELLS cells.
const void *cells_symbol(void);

hipError_t launch_paint(uint64_t *words, size_t begin, size_t end, pattern with, unsigned blocks,
                        unsigned threads, hipStream_t stream);

// Adds to the count of right words in `total`, and lowers its first bad one.
hipError_t launch_inspect(uint64_t *words, size_t count, const picture *expected, findings *total,
                          unsigned blocks, unsigned threads, hipStream_t stream);

// Makes DENTS bytes of the box wrong, its first and last among them.
hipError_t launch_dent(uint8_t *bytes, const picture *expected, hipStream_t stream);

// The last thread of each block adds the noise of the block's place in the grid.
hipError_t launch_roll_call(unsigned long long *sum, dim3 grid, unsigned threads,
                            hipStream_t stream);

#ifdef __cplusplus
}
#endif

#endif  // HIPTEST_ENDURANCE_KIT_KERNELS_H_
