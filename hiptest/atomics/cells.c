#include "hiptest/atomics/cells.h"

typedef struct {
  const char *name;
  bool is_single;
  bool is_deducible;
  bool is_scattered;
} address_pattern;

static const address_pattern PATTERNS[] = {
    {"same_address", .is_single = true, .is_deducible = true},
    {"one_cell", .is_single = true},
    {"adjacent", .is_scattered = false},
    {"scattered", .is_scattered = true},
};

static cell_array allocate(ht_test *t, const value_type *type, unsigned count, unsigned stride) {
  cells_view view = {.type = type->id,
                     .count = count,
                     .stride = stride,
                     .bytes = (count - 1) * stride + SCATTER_BYTES,
                     .in_shared = ht_axis_is(t, "memory", "shared")};
  if (view.in_shared && view.bytes > MAX_SHARED_CELL_BYTES) {
    HT_CANNOT_RUN("%u cells do not fit the kernels' shared memory", count);
  }
  const ht_memory memory = view.in_shared ? HT_DEVICE : ht_memory_named(t, ht_axis(t, "memory"));
  ht_buffer *buffer = ht_buffer_1d(t, memory, HT_GUARDED, view.bytes);
  view.first = buffer->ptr;
  return (cell_array){type, buffer, view};
}

cell_array cells_new(ht_test *t, const value_type *type, const char *pattern_name) {
  const address_pattern *pattern = &PATTERNS[ht_find_row(t, "pattern", pattern_name, PATTERNS,
                                                         sizeof *PATTERNS, HT_COUNT(PATTERNS))];
  const unsigned count = pattern->is_single ? 1 : ht_attribute(t, hipDeviceAttributeWarpSize);
  if (count > MAX_WARP_SIZE) HT_CANNOT_RUN("a warp of %u threads is too wide", count);
  cell_array cells = allocate(t, type, count, pattern->is_scattered ? SCATTER_BYTES : type->size);
  cells.view.is_deducible = pattern->is_deducible;
  return cells;
}

cell_array cells_in_a_row(ht_test *t, const value_type *type, unsigned count) {
  return allocate(t, type, count, type->size);
}

void cells_write(const cell_array *cells, const uint64_t *values) {
  for (size_t i = 0; i < cells->view.count; i++) {
    store_bits(cells->buffer->model + i * cells->view.stride, cells->type->size, values[i]);
  }
  ht_write_model(cells->buffer);
}

void cells_read(ht_test *t, const cell_array *cells, uint64_t *values) {
  ht_buffer *around_the_cells = cells->buffer;
  const cells_view view = cells->view;
  uint8_t *expected = ht_alloc(t, view.bytes, 1);
  memcpy(expected, around_the_cells->model, view.bytes);
  const uint8_t *actual = ht_read_payload(around_the_cells);
  for (size_t i = 0; i < view.count; i++) {
    values[i] = load_bits(actual + i * view.stride, cells->type->size);
    store_bits(expected + i * view.stride, cells->type->size, values[i]);
  }
  memcpy(around_the_cells->model, expected, view.bytes);
  HT_EXPECT_MODEL(around_the_cells);
}

unsigned blocks_for(ht_test *t, const cell_array *cells, unsigned wanted, unsigned few) {
  if (cells->view.in_shared) return 1;
  const ht_memory memory = cells->buffer->memory;
  const bool is_on_host = memory == HT_PINNED || memory == HT_REGISTERED;
  return ht_budget_from(t, few, is_on_host ? few : wanted, wanted);
}
