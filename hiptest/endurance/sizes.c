// Fills and copies are right at every size, although runtimes cut large ones into chunks and change
// their method at sizes that they do not publish.
#include <string.h>

#include "hiptest/endurance/kit/trip.h"

// Managed memory stays well within 64 MiB.
#define MANAGED_TOP (32 * MIB)

typedef enum {
  MAIN,    // Most others end in the same code.
  COMMON,  // It reaches the top in the common kinds of memory.
  RARE,    // It reaches the top in device memory.
} rank;

typedef struct {
  const char *calls, *form;
  unsigned ways;
  rank rank;
  bool is_device_only;
} row;

// Allocating takes as long as climbing, so a target has many rows. Functions that came later, or
// that have a known bug, have their own. AMD cannot put a box of host memory in a graph.
static const row COPIES[] = {
    {"classic", "1d", CALLED | QUEUED, MAIN, false},
    {"classic", "1d", CAPTURED, COMMON, false},
    {"classic", "2d", CALLED | QUEUED, COMMON, false},
    {"classic", "3d", CALLED | QUEUED, COMMON, false},
    {"classic", "1d", NODE, RARE, false},
    {"classic", "with_stream", QUEUED, RARE, false},
    {"classic", "driver_1d", CALLED | QUEUED, RARE, false},
    {"classic", "driver_2d", CALLED | QUEUED, RARE, false},
    {"classic", "driver_3d", CALLED | QUEUED, RARE, false},
    {"classic", "peer", CALLED | QUEUED, RARE, true},
    {"classic", "2d", CAPTURED, RARE, true},
    {"classic", "3d", CAPTURED | NODE, RARE, true},
    {"later", "batch_1d", QUEUED, RARE, false},
    {"later", "batch_3d", QUEUED, RARE, false},
    {"later", "peer_3d", CALLED, RARE, true},
};

static const row FILLS[] = {
    {"classic", "1d", CALLED | QUEUED, MAIN, false},
    {"classic", "2d", CALLED | QUEUED, COMMON, false},
    {"classic", "3d", CALLED | QUEUED, RARE, false},
    {"classic", "d8", CALLED | QUEUED, RARE, false},
    {"classic", "d16", CALLED | QUEUED, RARE, false},
    {"classic", "d32", CALLED | QUEUED, RARE, false},
    {"classic", "1d", CAPTURED, RARE, true},
    {"classic", "2d", CAPTURED, RARE, true},
    {"classic", "3d", CAPTURED, RARE, true},
    {"classic", "row8", NODE, RARE, true},
    {"classic", "row16", NODE, RARE, true},
    {"classic", "row32", NODE, RARE, true},
    {"classic", "plane8", NODE, RARE, true},
    {"later", "d2d8", CALLED | QUEUED, RARE, true},
    {"later_elements", "d2d16", CALLED, RARE, true},
    {"later_elements", "d2d32", CALLED, RARE, true},
};

// What a device can afford.
static reach reach_of(ht_test *t, const row *entry, ht_memory memory) {
  const size_t top = memory == HT_MANAGED ? MANAGED_TOP : LADDER_TOP;
  const bool is_common = memory == HT_PINNED || memory == HT_PAGEABLE;
  reach usual = {128 * KIB, 2 * MIB, top};
  if (memory == HT_DEVICE) {
    if (entry->rank == MAIN) usual = (reach){16 * MIB, top, top};
    if (!is_small_device(t)) usual = (reach){top, top, top};
  } else if (entry->rank == MAIN) {
    usual = (reach){4 * MIB, is_common ? 64 * MIB : 16 * MIB, top};
  } else if (entry->rank == RARE || !is_common) {
    usual = (reach){0, 64 * KIB, ht_budget(t, 16 * MIB, top)};
  } else if (memory == HT_PAGEABLE && !is_small_device(t)) {
    usual.top = ht_budget(t, 64 * MIB, top);
  }
  return reach_by_effort(t, usual);
}

static bool is_chosen(ht_test *t, const row *entry, ht_memory memory) {
  return ht_axis_is(t, "calls", entry->calls) && (memory == HT_DEVICE || !entry->is_device_only);
}

static void climb_rows(ht_test *t, const row *rows, size_t count, bool copies) {
  const ht_memory memory = ht_memory_named(t, ht_axis(t, "memory"));
  size_t highest = 0, turn = 0;
  for (const row *entry = rows; entry < rows + count; entry++) {
    const size_t own = reach_of(t, entry, memory).top;
    if (is_chosen(t, entry, memory) && own > highest) highest = own;
  }
  canvas *tested = canvas_new(t, memory, room_for(highest));
  canvas *other = copies ? canvas_new(t, HT_DEVICE, room_for(highest)) : NULL;
  hipStream_t stream = ht_stream(t, "created");
  for (const row *entry = rows; entry < rows + count; entry++) {
    if (!is_chosen(t, entry, memory)) continue;
    const ht_form *form = strcmp(entry->form, "peer") == 0
                              ? &PEER_COPY
                              : (copies ? ht_copy_form : ht_fill_form)(t, entry->form);
    const reach up_to = reach_of(t, entry, memory);
    for (way how = CALLED; how <= NODE; how *= 2) {
      if (!(entry->ways & how)) continue;
      climb_with(t, &(trip){tested, other, form, how, stream}, up_to, turn++);
      if (copies && memory != HT_DEVICE)
        climb_with(t, &(trip){other, tested, form, how, stream}, up_to, turn++);
    }
  }
}

// A download of 4 GiB into pinned memory was once dropped (ROCm/hip issue 3716).
static void download_4_gib(ht_test *t) {
  HT_AXIS_VALUES(t, "memory", "pinned");
  static const size_t SIZES[] = {4294963200, 4294963201, 4294967296, 4294967297};
  if (ht_budget(t, true, false)) ht_skip(t, "only full effort pins 4 GiB");
  canvas *to = canvas_new(t, HT_PINNED, 4097 * MIB), *from = canvas_new(t, HT_DEVICE, to->size);
  const trip it = {to, from, ht_copy_form(t, "1d"), CALLED, NULL};
  for (size_t i = 0; i < HT_COUNT(SIZES); i++) {
    const hipExtent box = make_hipExtent(SIZES[i], 1, 1);
    const ht_operation op = ht_copy_of((ht_side){to->store, 0, box.width, 1, {0}},
                                       (ht_side){from->store, 0, box.width, 1, {0}}, box, 0);
    transfer(t, &it, &op, false);
  }
}

// Copies of linear memory are right at every size, up to 256 MiB, and a download of 4 GiB is too. A
// blocking copy has finished with host memory when it returns.
// Source: HIP's header, which sets no limit on the size.
HT_SCENARIO(copy_ladder) {
  if (ht_axis_is(t, "calls", "past_4_gib_solid")) {
    download_4_gib(t);
  } else {
    climb_rows(t, COPIES, HT_COUNT(COPIES), true);
  }
}

// Fills are right at every size, up to 256 MiB.
// Source: HIP's header, which sets no limit on the size.
HT_SCENARIO(fill_ladder) {
  climb_rows(t, FILLS, HT_COUNT(FILLS), false);
}

// Copies within and between pinned and pageable memory are right at every size.
// Source: HIP's header, which sets no limit on the size.
HT_SCENARIO(host_copy_ladder) {
  const reach up_to = reach_by_effort(t, (reach){MIB, 8 * MIB, ht_budget(t, 64 * MIB, LADDER_TOP)});
  canvas *pinned = canvas_new(t, HT_PINNED, room_for(up_to.top));
  canvas *pageable = canvas_new(t, HT_PAGEABLE, room_for(up_to.top));
  hipStream_t stream = ht_stream(t, "created");
  climb_with(t, &(trip){pinned, pageable, ht_copy_form(t, "1d"), QUEUED, stream}, up_to, 0);
  climb_with(t, &(trip){pageable, pinned, ht_copy_form(t, "1d"), CALLED, stream}, up_to, 1);
  climb_with(t, &(trip){pageable, pinned, ht_copy_form(t, "2d"), QUEUED, stream}, up_to, 0);
  canvas *const kinds[] = {pinned, pageable};
  for (size_t i = 0; i < HT_COUNT(kinds); i++) {
    canvas *twin = canvas_new(t, kinds[i]->store->buffer->memory, kinds[i]->size);
    climb_with(t, &(trip){twin, kinds[i], ht_copy_form(t, "1d"), CALLED, stream}, up_to, i);
  }
}

// Copies between two devices are right at every size, in both directions.
// Source: HIP's header, which sets no limit on the size.
HT_SCENARIO(peer_ladder) {
  const reach up_to = reach_by_effort(
      t, (reach){MIB, 16 * MIB,
                 ht_budget(t, is_small_device(t) ? 128 * MIB : LADDER_TOP, LADDER_TOP)});
  canvas *ends[2];
  hipStream_t streams[2];
  for (int i = 0; i < 2; i++) {
    HT_SETUP(hipSetDevice(ht_device(t, i)));
    ends[i] = canvas_new(t, HT_DEVICE, room_for(up_to.top));
    ends[i]->store->device = ht_device(t, i);
    canvas_prepare(t, ends[i], ends[i]->size);  // Only its own device can paint or inspect it.
    streams[i] = ht_stream(t, "created");
  }
  for (int to = 1; to >= 0; to--) {
    HT_SETUP(hipSetDevice(ht_device(t, to)));
    for (way how = CALLED; how <= QUEUED; how *= 2)
      climb_with(t, &(trip){ends[to], ends[1 - to], &PEER_COPY, how, streams[to]}, up_to, 0);
  }
}
