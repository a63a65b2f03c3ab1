// Gates on a runtime whose launches block.
#include <stdlib.h>

#include "hiptest/common/tests/trial.h"

__attribute__((constructor)) static void make_launches_block(void) {
  setenv("HIP_LAUNCH_BLOCKING", "1", 1);
}

CHECK_FAILS(blocking_is_found, "kernel launches block the host") {
  ht_expect_launches_return(HT_HERE);
}

static void fill_behind_a_gate(ht_test *t, int value) {
  hipStream_t stream = ht_stream(t, "created");
  ht_buffer *buffer = ht_buffer_1d(t, HT_DEVICE, HT_GUARDED, 64);
  ht_gate *gate = ht_gate_close(t, stream);
  ht_scribble(t, buffer, stream);
  HT_OK(hipMemsetAsync(buffer->ptr, value, buffer->width, stream));
  HT_EXPECT_UNTOUCHED(buffer);
  ht_gate_open(gate);
  HT_OK(hipStreamSynchronize(stream));
  ht_model_fill(ht_whole(buffer), 1);
  HT_EXPECT_MODEL(buffer);
}

TRIAL(pass_says_what_was_left_out, ASSERT_PASSES_SAYING, "and not the order of its work") {
  fill_behind_a_gate(t, 1);
}

static void skip_for_want_of_gates(ht_test *t) {
  if (ht_launches_block(t)) ht_skip(t, "launches block");
}

static void fill_with_ones(ht_test *t) {
  fill_behind_a_gate(t, 1);
}

static void use_no_gate(ht_test *t) {
  HT_EXPECT_MODEL(ht_buffer_1d(t, HT_DEVICE, HT_GUARDED, 64));
}

UNIT_TEST(outcome_tells_whether_gates_were_missed) {
  ASSERT(run(fill_with_ones)->without_gates);
  ASSERT(run(skip_for_want_of_gates)->without_gates);
  ASSERT(!run(use_no_gate)->without_gates);
}

CHECK_FAILS(data_is_still_checked, "differs from its model") {
  fill_behind_a_gate(t, 2);
}

CHECK_FAILS(stray_write_shows_once_the_gates_are_open, "was written too early, or by mistake") {
  ht_buffer *buffer = ht_buffer_1d(t, HT_DEVICE, HT_GUARDED, 64);
  ht_gate_hold(t, NULL, 1);
  ht_gate_open(ht_gate_close(t, NULL));
  ht_scribble(t, buffer, NULL);
  HT_EXPECT_UNTOUCHED(buffer);
}

CANNOT_RUN(gate_that_holds_nothing_is_no_check, "made no check") {
  ht_gate_open(ht_gate_close(t, NULL));
}
