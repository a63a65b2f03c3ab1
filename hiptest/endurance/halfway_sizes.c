// Fills and copies are right halfway between two powers of two. A runtime's limits need not be
// powers, so one of its methods may serve only sizes that the ladder steps over.
#include "hiptest/endurance/kit/trip.h"

typedef struct {
  canvas *to, *from;
  const char *form;
  way how;
  size_t top;     // The power below its largest size.
  bool is_exact;  // So its size is three whole chunks.
} climber;

static size_t top_for(ht_test *t, size_t usual) {
  return by_effort(t, 16 * KIB, usual, LADDER_TOP / 2);
}

static canvas *canvas_for(ht_test *t, ht_memory memory, size_t usual_top) {
  return canvas_new(t, memory, room_for(top_for(t, usual_top) / 2 * 3));
}

// All rows take one size before any takes the next, so a failure shows the smallest that is wrong.
static void climb_halfway(ht_test *t, const climber *rows, size_t count) {
  hipStream_t stream = ht_stream(t, "created");
  for (size_t power = 4 * KIB; power < LADDER_TOP; power *= 2) {
    for (const climber *row = rows; row < rows + count; row++) {
      if (power > top_for(t, row->top)) continue;
      const ht_form *form = (row->from ? ht_copy_form : ht_fill_form)(t, row->form);
      const trip it = {row->to, row->from, form, row->how, stream};
      name_trip(t, &it);
      const ht_operation op = operation_at(t, &it, (rung){power, !row->is_exact, true}, 0);
      transfer(t, &it, &op, false);
    }
  }
}

// Copies are right at sizes halfway between two powers of two.
// Source: HIP's header, which sets no limit on the size.
HT_SCENARIO(halfway_copies) {
  const size_t high = 64 * MIB, low = 16 * MIB;
  canvas *device = canvas_for(t, HT_DEVICE, high), *other = canvas_for(t, HT_DEVICE, high);
  canvas *pinned = canvas_for(t, HT_PINNED, high), *pageable = canvas_for(t, HT_PAGEABLE, low);
  const climber rows[] = {
      {device, other, "1d", QUEUED, high, true},    {device, other, "1d", NODE, .top = low},
      {device, other, "2d", QUEUED, .top = low},    {device, pinned, "1d", CALLED, .top = high},
      {device, pinned, "3d", QUEUED, .top = high},  {pinned, device, "2d", CALLED, .top = low},
      {device, pageable, "1d", CALLED, .top = low}, {pageable, device, "1d", QUEUED, .top = low},
  };
  climb_halfway(t, rows, HT_COUNT(rows));
}

// It also takes far up the 1D functions that copy_ladder leaves low in host memory.

// Copies to and from pinned memory are right at sizes halfway between two powers of two.
// Source: HIP's header, which sets no limit on the size.
HT_SCENARIO(halfway_pinned_copies) {
  const size_t top = LADDER_TOP / 2;
  canvas *device = canvas_for(t, HT_DEVICE, top), *pinned = canvas_for(t, HT_PINNED, top);
  const climber rows[] = {
      {pinned, device, "1d", QUEUED, .top = top},
      {pinned, device, "driver_1d", CALLED, .top = top},
      {device, pinned, "driver_1d", CALLED, .top = top},
      {pinned, device, "driver_1d", QUEUED, .top = top},
      {device, pinned, "driver_1d", QUEUED, .top = top},
      {pinned, device, "with_stream", QUEUED, .top = top},
      {device, pinned, "1d", NODE, .top = top},
  };
  climb_halfway(t, rows, HT_COUNT(rows));
}

// Fills are right at sizes halfway between two powers of two.
// Source: HIP's header, which sets no limit on the size.
HT_SCENARIO(halfway_fills) {
  const size_t high = LADDER_TOP / 2, low = 32 * MIB;
  canvas *device = canvas_for(t, HT_DEVICE, high);
  const climber rows[] = {
      {device, NULL, "1d", QUEUED, .top = high}, {device, NULL, "1d", CALLED, low, true},
      {device, NULL, "d16", CALLED, .top = low}, {device, NULL, "d32", QUEUED, .top = high},
      {device, NULL, "2d", QUEUED, .top = low},  {device, NULL, "3d", CALLED, .top = low},
  };
  climb_halfway(t, rows, HT_COUNT(rows));
}
