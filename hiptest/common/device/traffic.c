#include "hiptest/common/traffic.h"

#include "hiptest/common/device/harness_kernels.h"
#include "hiptest/common/journal/journal.h"
#include "hiptest/common/model.h"

static ht_rows rows_of(ht_test *t, const ht_buffer *buffer) {
  if (buffer->memory == HT_PAGEABLE) HT_CANNOT_RUN("a kernel cannot reach pageable memory");
  return (ht_rows){buffer->ptr,   buffer->width, buffer->height,
                   buffer->depth, buffer->pitch, buffer->slice_pitch};
}

static ht_area area_of(ht_rows rows) {
  return (ht_area){(uintptr_t)rows.first, rows.width, rows.height, rows.depth, rows.pitch,
                   rows.slice_pitch};
}

static void announce(ht_rows written, ht_rows read) {
  const ht_area areas[] = {area_of(written), area_of(read)};
  ht_journal_event((ht_entry){.kind = HT_ENTRY_TOUCH}, areas, sizeof areas);
}

void ht_scribble(ht_test *t, ht_buffer *buffer, hipStream_t stream) {
  const uint64_t seed = ht_random(t);
  ht_rows rows = rows_of(t, buffer);
  announce(rows, (ht_rows){0});
  HT_SHOWN_SETUP(ht_launch_scribble(rows, seed, stream));
  rows.first = buffer->model;
  for (size_t row = 0; row < rows.height * rows.depth; row++) {
    for (size_t x = 0; x < rows.width; x += 8) ht_scribble_word(rows, row, x, seed);
  }
}

void ht_snapshot(ht_test *t, ht_buffer *dst, ht_buffer *src, hipStream_t stream) {
  ht_model_copy(ht_whole(dst), ht_whole(src));
  announce(rows_of(t, dst), rows_of(t, src));
  HT_SHOWN_SETUP(ht_launch_snapshot(rows_of(t, dst), rows_of(t, src), stream));
}
