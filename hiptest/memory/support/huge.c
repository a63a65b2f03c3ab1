#include "hiptest/memory/support/huge.h"

#include "hiptest/support/kernels.h"

#define GIB ((size_t)1 << 30)
enum { WINDOW = 4096, ROWS = 6, SLICE_ROWS = 3, MIN_COMPUTE_UNITS = 8 };

static void release(void *memory) {
  (void)ht_direct_hipFree(memory);
}

static ht_store *allocate(ht_test *t, size_t size) {
  size_t free_bytes, total_bytes;
  HT_SETUP(hipMemGetInfo(&free_bytes, &total_bytes));
  if (free_bytes < size + GIB / 2) ht_skip(t, "the device has no %zu MiB to spare", size >> 20);
  ht_buffer *unmodelled = ht_alloc(t, 1, sizeof *unmodelled);
  HT_SETUP(ht_direct_hipMalloc(&unmodelled->ptr, size));
  ht_defer(t, release, unmodelled->ptr);
  return ht_store_of(t, unmodelled);
}

static void issue(ht_test *t, const ht_form *form, const ht_operation *op) {
  const bool is_sync = ht_axis_either(t, "via", "sync", "created");
  ht_issue(t, form, op,
           (ht_target){.verb = is_sync ? HT_CALL : HT_QUEUE, .stream = ht_stream(t, "created")});
  ht_subject(t, "%s", ht_last_scenario_call());
  HT_OK(hipDeviceSynchronize());
}

static hipExtent extent_of_rows(const ht_form *form, size_t width) {
  if (form->dimensions == 3) return make_hipExtent(width, SLICE_ROWS, ROWS / SLICE_ROWS);
  return make_hipExtent(width, form->dimensions == 2 ? ROWS : 1, 1);
}

// Window i is at i GiB. The rows drift, so one whose address wraps shows in an earlier window.
static void reach_far(ht_test *t, const ht_form *form) {
  enum { WIDTH = 100, DRIFT = 512 };
  ht_store *volume = allocate(t, (ROWS - 1) * GIB + WINDOW);
  ht_store *windows[ROWS];
  for (size_t i = 0; i < ROWS; i++) {
    void *start = (char *)volume->buffer->ptr + i * GIB;
    windows[i] = ht_store_of(
        t, ht_buffer_adopt(t, start, (ht_buffer_spec){.memory = HT_DEVICE, .width = WINDOW}));
  }
  const size_t first_row = form->dimensions == 1 ? ROWS - 1 : 0;
  ht_operation op = {.dst = {volume, first_row * (GIB + DRIFT), GIB + DRIFT, SLICE_ROWS, {0}},
                     .extent = extent_of_rows(form, WIDTH),
                     .value = 0x89abcdef,
                     .element_size = form->element_size,
                     .direction = hipMemcpyDeviceToDevice};
  if (!form->element_size) {
    op.src = op.dst;
    op.src.offset += DRIFT / 2;
  }
  issue(t, form, &op);

  for (size_t i = 0; i < ROWS; i++) {
    ht_subcase(t, "the window at %zu GiB", i);
    ht_operation row = op;
    row.extent = make_hipExtent(WIDTH, 1, 1);
    row.dst = (ht_side){.store = windows[i], .offset = i * DRIFT};
    if (op.src.store) row.src = (ht_side){.store = windows[i], .offset = i * DRIFT + DRIFT / 2};
    if (i >= first_row) ht_model_operation(&row);
    HT_EXPECT_MODEL(windows[i]->buffer);
  }
}

static void expect_pattern(ht_test *t, const uint64_t *words, size_t count, uint64_t first,
                           uint64_t step) {
  typedef struct {
    unsigned long long first_bad, right_words;
  } findings;
  ht_buffer *result = ht_buffer_1d(t, HT_DEVICE, HT_EXACT, sizeof(findings));
  findings *on_device = result->ptr;
  *(findings *)result->model = (findings){.first_bad = ~0ULL};
  ht_write_model(result);
  HT_SETUP(ht_launch_check_pattern(words, count, first, step, &on_device->first_bad,
                                   &on_device->right_words, NULL));
  HT_SETUP(hipDeviceSynchronize());
  const findings *found = ht_read_payload(result);
  HT_EXPECT(found->first_bad == ~0ULL, "the 8 bytes at offset %llu are the first that are wrong",
            found->first_bad * 8);
  HT_EXPECT_HOLDS(found->right_words, count);
}

static void reach_solid(ht_test *t, const ht_form *form) {
  if (ht_budget_from(t, true, false, false)) ht_skip(t, "the least effort does not write 4 GiB");
  if (ht_attribute(t, hipDeviceAttributeMultiprocessorCount) < MIN_COMPUTE_UNITS &&
      !ht_budget(t, false, true)) {
    ht_skip(t, "a device with fewer than %d compute units writes 4 GiB only at full effort",
            MIN_COMPUTE_UNITS);
  }
  const size_t row = (size_t)683 << 20, size = ROWS * row, words = size / 8;
  const hipExtent extent = extent_of_rows(form, form->dimensions == 1 ? size : row);
  ht_operation op = {.dst = {allocate(t, size + WINDOW), 0, extent.width, SLICE_ROWS, {0}},
                     .extent = extent,
                     .value = 0x89abcdef,
                     .element_size = form->element_size,
                     .direction = hipMemcpyDeviceToDevice};
  uint64_t *dst = op.dst.store->buffer->ptr, first = 0, step = 0;
  HT_SETUP(ht_launch_write_pattern(dst, words + WINDOW / 8, 0, 1, NULL));
  if (form->element_size) {
    for (size_t i = 0; i < 8; i++)
      first |= (uint64_t)(uint8_t)(op.value >> i % op.element_size * 8) << i * 8;
  } else {
    op.src = op.dst;
    op.src.store = allocate(t, size);
    first = ht_random(t);
    step = ht_random(t) | 1;
    HT_SETUP(ht_launch_write_pattern(op.src.store->buffer->ptr, words, first, step, NULL));
  }
  issue(t, form, &op);
  expect_pattern(t, dst, words, first, step);
  ht_subcase(t, "past the end");
  expect_pattern(t, dst + words, WINDOW / 8, words, 1);
}

void ht_reach_past_4_gib(ht_test *t, const ht_form *form) {
  (ht_axis_either(t, "span", "far", "solid") ? reach_far : reach_solid)(t, form);
}
