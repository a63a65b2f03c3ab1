#include <inttypes.h>
#include <math.h>

#include "hiptest/atomics/race.h"

enum { EDGES = 24, PAIRS = EDGES * EDGES };

// Around zero, the sign bit and the top, and for 64 bits around the border between the halves.
static void integer_edges(size_t size, uint64_t edges[EDGES]) {
  const uint64_t sign = (uint64_t)1 << (8 * size - 1);
  const uint64_t half = (uint64_t)1 << 4 * size;
  const uint64_t values[EDGES / 2] = {
      0,        1,    2,        1000,     half / 2 - 1, half / 2,
      half - 1, half, half + 1, sign - 2, sign - 1,     UINT64_MAX / 3};
  for (size_t i = 0; i < EDGES / 2; i++) {
    edges[2 * i] = values[i] & all_bits(size);
    edges[2 * i + 1] = ~values[i] & all_bits(size);
  }
}

static void floating_edges(type_id type, uint64_t edges[EDGES]) {
  const uint64_t infinity = bits_of_number(type, INFINITY);
  const uint64_t least_normal = infinity & -infinity;
  const uint64_t one = bits_of_number(type, 1);
  const uint64_t values[EDGES / 2] = {
      0,
      1,                 // The least denormal.
      least_normal - 1,  // The greatest.
      least_normal,
      bits_of_number(type, type == TYPE_FLOAT ? 0x1p-24 : 0x1p-53),  // Added to these two, a tie.
      one,
      one + 1,
      bits_of_number(type, 8),
      infinity - 1,
      infinity,
      infinity + 1,  // A signalling NaN.
      bits_of_number(type, NAN),
  };
  for (size_t i = 0; i < EDGES / 2; i++) {
    edges[2 * i] = values[i];
    edges[2 * i + 1] = values[i] | bits_of_number(type, -0.0);
  }
}

// The axis "call" is an operation and a type, such as "add_float".
static atomic_call call_on_axis(ht_test *t) {
  char *name = ht_format(t, "%s", ht_axis_to_parse(t, "call"));
  const char *operation_name = strsep(&name, "_");
  return (atomic_call){
      ht_find_row(t, "operation", operation_name, OPERATIONS, sizeof *OPERATIONS, OP_COUNT),
      ht_find_row(t, "type", name ? name : "", TYPES, sizeof *TYPES, TYPE_COUNT), FORM_PLAIN};
}

// Every pair of edge values meets in a cell of its own.

// For every pair of awkward values, an atomic returns the old bits and leaves what its definition
// says. A sum of floats may flush denormals, as NVIDIA's does.
// Source: HIP's C++ language extensions, "Atomic functions", and IEEE 754 for sums.
HT_SCENARIO(atomic_edges) {
  const atomic_call call = call_on_axis(t);
  require_call(t, call);
  const value_type *type = &TYPES[call.type];
  uint64_t edges[EDGES];
  if (type->is_floating) {
    floating_edges(type->id, edges);
  } else {
    integer_edges(type->size, edges);
  }
  uint64_t old[PAIRS];
  atomic_step steps[PAIRS];
  for (size_t i = 0; i < PAIRS; i++) {
    old[i] = edges[i / EDGES];
    const uint64_t other = edges[i % EDGES];
    const uint64_t unlike_old = ~old[i] & all_bits(type->size);
    steps[i] = (atomic_step){call.operation == OP_CAS ? unlike_old : other, other, unlike_old};
  }
  const cell_array cells = cells_in_a_row(t, type, PAIRS);
  cells_write(&cells, old);

  run_steps(t, cells.view, (grid_shape){1, PAIRS}, call, steps);

  uint64_t left[PAIRS];
  cells_read(t, &cells, left);
  for (size_t i = 0; i < PAIRS; i++) {
    ht_subcase(t, "%#" PRIx64 " meets %#" PRIx64, old[i], edges[i % EDGES]);
    HT_EXPECT_EQ(steps[i].returned, old[i]);
    HT_EXPECT(may_leave(call, old[i], &steps[i], left[i]),
              "the cell holds %#" PRIx64 ", and not %#" PRIx64, left[i],
              value_after(call, old[i], &steps[i]));
  }
}
