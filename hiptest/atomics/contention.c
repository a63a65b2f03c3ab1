// An atomic reads a cell, changes it and returns the old value, as one indivisible step (HIP's C++
// language extensions, "Atomic functions"). So a cell's steps have a serial order.
#include "hiptest/atomics/race.h"

static void race_for_results(ht_test *t, const cell_array *cells, atomic_call call,
                             grid_shape grid) {
  const race self = race_new(t, cells, call, threads_in(grid));
  run_steps(t, cells->view, grid, call, self.steps);
  expect_serial_order(t, &self);
}

// With no returned values, only the final ones tell. The operands give the same in any order.
static void race_for_effect(ht_test *t, const cell_array *cells, atomic_call call,
                            grid_shape grid) {
  const race self = race_new(t, cells, call, threads_in(grid));
  ht_buffer *steps = steps_upload(t, self.steps, self.step_count);
  HT_OK(launch_update(cells->view, grid, call, steps->ptr, false, NULL));
  HT_OK(hipStreamSynchronize(NULL));

  uint64_t final[MAX_WARP_SIZE];
  cells_read(t, cells, final);
  for (size_t cell = 0; cell < cells->view.count; cell++) {
    uint64_t expected = self.initial[cell];
    for (size_t i = cell; i < self.step_count; i += cells->view.count) {
      expected = value_after(call, expected, &self.steps[i]);
    }
    HT_EXPECT_EQ(final[cell], expected);
  }
}

static void contend_in(ht_test *t, atomic_call call, const char *pattern) {
  ht_variant(t, "%s", pattern);
  const cell_array cells = cells_new(t, &TYPES[call.type], pattern);
  const unsigned units = ht_attribute(t, hipDeviceAttributeMultiprocessorCount);
  const grid_shape grids[] = {{blocks_for(t, &cells, units, 2), 128},
                              {blocks_for(t, &cells, 2, 1), 1023}};
  for (size_t round = 0; round < ht_budget(t, 1, 10); round++) {
    for (const grid_shape *grid = grids; grid < grids + HT_COUNT(grids); grid++) {
      ht_subcase(t, "%u blocks of %u threads, round %zu", grid->blocks, grid->threads, round);
      race_for_results(t, &cells, call, *grid);
    }
    ht_subcase(t, "results unused, round %zu", round);
    if (call.operation != OP_CAS) race_for_effect(t, &cells, call, grids[0]);
  }
}

static void contend(ht_test *t, operation_id id) {
  const bool counts = id == OP_INC || id == OP_DEC;  // These have one type.
  const atomic_call call = {id, counts ? TYPE_UINT : HT_AXIS_ROW(t, "type", TYPES)->id, FORM_PLAIN};
  require_call(t, call);
  contend_in(t, call, ht_axis(t, "pattern"));
  if (ht_axis_is(t, "pattern", "one_cell")) contend_in(t, call, "same_address");
}

// atomicAdd adds to a cell and returns its old value, as one indivisible step.
// Source: HIP's C++ language extensions, "Atomic functions".
HT_SCENARIO(atomic_add) {
  contend(t, OP_ADD);
}

// atomicSub subtracts from a cell and returns its old value, as one indivisible step.
// Source: HIP's C++ language extensions, "Atomic functions".
HT_SCENARIO(atomic_sub) {
  contend(t, OP_SUB);
}

// atomicInc counts a cell up, or from its limit back to 0, and returns its old value, as one
// indivisible step.
// Source: HIP's C++ language extensions, "Atomic functions".
HT_SCENARIO(atomic_inc) {
  contend(t, OP_INC);
}

// atomicDec counts a cell down, or from 0 back to its limit, and returns its old value, as one
// indivisible step.
// Source: HIP's C++ language extensions, "Atomic functions".
HT_SCENARIO(atomic_dec) {
  contend(t, OP_DEC);
}

// atomicMin leaves the lesser value in a cell and returns its old one, as one indivisible step.
// Source: HIP's C++ language extensions, "Atomic functions".
HT_SCENARIO(atomic_min) {
  contend(t, OP_MIN);
}

// atomicMax leaves the greater value in a cell and returns its old one, as one indivisible step.
// Source: HIP's C++ language extensions, "Atomic functions".
HT_SCENARIO(atomic_max) {
  contend(t, OP_MAX);
}

// atomicAnd clears bits of a cell and returns its old value, as one indivisible step.
// Source: HIP's C++ language extensions, "Atomic functions".
HT_SCENARIO(atomic_and) {
  contend(t, OP_AND);
}

// atomicOr sets bits of a cell and returns its old value, as one indivisible step.
// Source: HIP's C++ language extensions, "Atomic functions".
HT_SCENARIO(atomic_or) {
  contend(t, OP_OR);
}

// atomicXor flips bits of a cell and returns its old value, as one indivisible step.
// Source: HIP's C++ language extensions, "Atomic functions".
HT_SCENARIO(atomic_xor) {
  contend(t, OP_XOR);
}

// atomicCAS stores its value only if the cell holds the expected one, and returns the old value, as
// one indivisible step.
// Source: HIP's C++ language extensions, "Atomic functions".
HT_SCENARIO(atomic_cas) {
  contend(t, OP_CAS);
}

// An unsafe form may round differently, which exact sums do not show, and is undefined on
// fine-grained memory, which BUILD leaves out (amd_hip_unsafe_atomics.h).

// The safe and unsafe floating-point atomics each change a cell and return its old value, as one
// indivisible step.
// Source: AMD's header amd_hip_unsafe_atomics.h.
HT_SCENARIO(atomic_float_form) {
  const atomic_call call = {HT_AXIS_ROW(t, "operation", OPERATIONS)->id,
                            HT_AXIS_ROW(t, "type", TYPES)->id,
                            ht_axis_either(t, "form", "safe", "unsafe") ? FORM_SAFE : FORM_UNSAFE};
  require_call(t, call);
  contend_in(t, call, "same_address");
  contend_in(t, call, "adjacent");
}
