#include "hiptest/support/mistakes.h"
#include "hiptest/support/sweep.h"

static const ht_form *call(ht_test *t) {
  return ht_fill_form(t, ht_axis(t, "call"));
}

// A fill writes its value to exactly its box, in its turn in the stream.
// Source: HIP's header, and parity with CUDA.
HT_SCENARIO(fill) {
  ht_sweep_fills(t, call(t), "common", ht_memory_axis(t, "memory"));
}

// A 3D fill whose rows have no padding still steps from slice to slice by the slice's own height.
// Source: HIP's header, on hipMemset3D.
HT_SCENARIO(fill_full_rows) {
  ht_sweep_fills(t, ht_fill_form(t, "3d"), "full_rows", ht_memory_axis(t, "memory"));
}

// A fill of several megabytes, or with more than 65,535 in one dimension, writes exactly its box.
// Source: HIP's header, and parity with CUDA.
HT_SCENARIO(fill_large) {
  ht_sweep_fills(t, call(t), ht_axis(t, "shape"), ht_memory_axis(t, "memory"));
}

// A fill of 17 MiB writes exactly its box.
// Source: HIP's header, and parity with CUDA.
HT_SCENARIO(fill_vast) {
  ht_sweep_fills(t, call(t), "vast", HT_DEVICE);
}

// A fill writes any value faithfully. A byte fill takes the low byte of its value, as memset does.
// Source: HIP's header, and parity with CUDA for the low byte.
HT_SCENARIO(fill_values) {
  ht_sweep_fills(t, call(t), "values", HT_DEVICE);
}

// Runtimes have fast paths for a whole allocation, and nothing follows its last byte.

// A fill of a whole allocation writes all of it, and nothing beyond it.
// Source: HIP's header, and parity with CUDA.
HT_SCENARIO(fill_allocation) {
  const ht_memory memory = ht_memory_axis(t, "memory");
  ht_sweep_allocations(t, call(t), memory, memory);
}

// The allocation of a pitched fill need only reach the last row's last byte, since a fill never
// touches padding.
// Source: HIP's header, and parity with CUDA.
HT_SCENARIO(fill_unpadded_last_row) {
  enum { WIDTH = 8, ROWS = 3, PITCH = 1 << 20 };
  ht_store *rows = ht_store_of(t, ht_buffer_1d(t, HT_DEVICE, HT_EXACT, (ROWS - 1) * PITCH + WIDTH));
  const ht_operation op = {.dst = {.store = rows, .pitch = PITCH, .slice_rows = ROWS},
                           .extent = make_hipExtent(WIDTH, ROWS, 1),
                           .value = 0x22,
                           .element_size = 1};
  ht_submit(ht_route_new(t, ht_axis(t, "via")), call(t), &op, 1);
}

// A fill with an extent of 0 succeeds and writes nothing.
// Source: parity with what CUDA does.
HT_SCENARIO(fill_empty) {
  ht_sweep_fills(t, call(t), "empty", HT_DEVICE);
}

// A fill with an invalid argument is refused, writes nothing, and leaves the runtime working.
// Source: HIP's header. It seldom names the status, so hipErrorInvalidValue is accepted too.
HT_SCENARIO(fill_invalid) {
  const ht_form *form = call(t);
  ht_store *volume = ht_store_of(t, ht_buffer_3d(t, HT_DEVICE, HT_GUARDED, 64, 4, 3));
  const ht_operation valid = {
      .dst = ht_side_at(volume, make_hipPos(0, 0, 0)),
      .extent = make_hipExtent(64, form->dimensions > 1 ? 4 : 1, form->dimensions > 2 ? 3 : 1),
      .value = 0x22,
      .element_size = form->element_size};
  ht_expect_mistake_refused(t, form, &valid);
}
