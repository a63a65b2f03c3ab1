#include "hiptest/common/hiptest.h"
#include "hiptest/support/kernels.h"

// Every gate rests on that, so where it is false this one target fails for all that have a gate.

// A launch returns before its kernel has run.
// Source: HIP's "Asynchronous concurrent execution".
HT_SCENARIO(launch_returns_at_once) {
  ht_subject(t, "hipLaunchKernel");
  ht_expect_launches_return(HT_HERE);
  hipStream_t stream = ht_stream(t, "created");
  ht_buffer *cell = ht_buffer_1d(t, HT_DEVICE, HT_GUARDED, sizeof(unsigned));

  ht_gate *gate = ht_gate_close(t, stream);
  HT_OK(ht_launch_append_digit(cell->ptr, 7, stream));
  HT_EXPECT_UNTOUCHED(cell);
  ht_gate_open(gate);
  HT_OK(hipStreamSynchronize(stream));

  unsigned *number = (unsigned *)cell->model;
  *number = *number * 10 + 7;
  HT_EXPECT_MODEL(cell);
}
