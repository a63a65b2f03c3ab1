// Runs the kernels of kernels.h, and checks what they leave.
#ifndef HIPTEST_LAUNCH_KIT_RESULTS_H_
#define HIPTEST_LAUNCH_KIT_RESULTS_H_

#include "hiptest/launch/kit/forms.h"

ht_buffer *zeroed_buffer(ht_test *t, size_t size);

// Waits for the stream, and reads the buffer's unsigned.
unsigned number_in(ht_test *t, ht_buffer *buffer, hipStream_t stream);

// Tells a tally's model of one launch with this shape.
void model_tally(ht_buffer *sums, dim3 grid, dim3 block);

// These take a launcher of tally_places or tally_bounded. Each block runs once, and each thread of
// the first, and they see the right sizes.
void expect_whole_grid(ht_test *t, const launcher *by, dim3 grid, dim3 block);
void expect_whole_grid_or_refusal(ht_test *t, const launcher *by, dim3 grid, dim3 block);

// Nothing runs, and the next launch works.
void expect_refused_shape(ht_test *t, const launcher *by, dim3 grid, dim3 block, size_t shared);

// Takes a launcher of use_shared. Two blocks can each use `bytes` beside their static memory.
void expect_shared_works(ht_test *t, const launcher *by, size_t bytes);

// The shared memory that a block may have if its kernel asks for it.
int shared_ceiling(ht_test *t);

hipFuncAttributes attributes_of(ht_test *t, const launcher *by);

#endif  // HIPTEST_LAUNCH_KIT_RESULTS_H_
