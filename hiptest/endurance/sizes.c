// Fills and copies are right at every size, although runtimes cut large ones into chunks and change
// their method at sizes that they do not publish.
#include <string.h>

#include "hiptest/endurance/kit/trip.h"

// Managed memory stays well within 64 MiB.
#define MANAGED_TOP (32 * MIB)


typedef struct {
  const char *calls, *form;
  unsigned ways;
  bool is_main;  // Most others end in the same code.
} row;

static const row COPIES[] = {
    {"runtime", "1d", CALLED | QUEUED, true},
    {"runtime", "2d", CALLED | QUEUED, false},
    {"runtime", "3d", CALLED | QUEUED, false},
    {"runtime", "1d", CAPTURED | NODE, false},
    {"driver", "with_stream", QUEUED, false},
    {"driver", "driver_1d", CALLED | QUEUED, false},
    {"driver", "driver_2d", CALLED | QUEUED, false},
    {"driver", "driver_3d", CALLED | QUEUED, false},
    {"peer", "peer", CALLED | QUEUED, false},
    {"box_graph", "2d", CAPTURED, false},
    {"box_graph", "3d", CAPTURED | NODE, false},
    {"later", "batch_1d", QUEUED, false},
    {"later", "batch_3d", QUEUED, false},
    {"later_peer", "peer_3d", CALLED, false},
};

static const row FILLS[] = {
    {"runtime", "1d", CALLED | QUEUED, true},  {"runtime", "2d", CALLED | QUEUED, false},
    {"runtime", "3d", CALLED | QUEUED, false}, {"elements", "d8", CALLED | QUEUED, false},
    {"elements", "d16", CALLED | QUEUED, false}, {"elements", "d32", CALLED | QUEUED, false},
    {"graph", "1d", CAPTURED, false},          {"graph", "2d", CAPTURED, false},
    {"graph", "3d", CAPTURED, false},          {"graph", "row8", NODE, false},
    {"graph", "row16", NODE, false},           {"graph", "row32", NODE, false},
    {"graph", "plane8", NODE, false},          {"later_bytes", "d2d8", CALLED | QUEUED, false},
    {"later_elements", "d2d16", CALLED, false}, {"later_elements", "d2d32", CALLED, false},
};

// What a device can afford. Every function reaches the top in device memory, and so do the
// runtime's own in every memory.
static reach reach_of(ht_test *t, const row *entry, ht_memory memory, size_t top) {
  const bool is_local = memory == HT_DEVICE;
  reach usual = {128 * KIB, 4 * MIB, top};
  if (is_local && !is_small_device(t)) {
    usual = (reach){top, top, top};
  } else if (entry->is_main) {
    usual = (reach){4 * MIB, top, top};
  } else if (!is_local && strcmp(entry->calls, "runtime") != 0) {
    usual.top = ht_budget(t, top < 32 * MIB ? top : 32 * MIB, top);
  }
  return reach_by_effort(t, usual);
}

static void climb_rows(ht_test *t, const row *rows, size_t count, bool copies) {
  const ht_memory memory = ht_memory_named(t, ht_axis(t, "memory"));
  const size_t top = memory == HT_MANAGED ? MANAGED_TOP : LADDER_TOP;
  size_t highest = 0, turn = 0;
  for (const row *entry = rows; entry < rows + count; entry++) {
    const size_t own = reach_of(t, entry, memory, top).top;
    if (ht_axis_is(t, "calls", entry->calls) && own > highest) highest = own;
  }
  canvas *tested = canvas_new(t, memory, room_for(highest));
  canvas *other = copies ? canvas_new(t, HT_DEVICE, room_for(highest)) : NULL;
  hipStream_t stream = ht_stream(t, "created");
  for (const row *entry = rows; entry < rows + count; entry++) {
    if (!ht_axis_is(t, "calls", entry->calls)) continue;
    const ht_form *form = strcmp(entry->form, "peer") == 0 ? &PEER_COPY : (copies ? ht_copy_form : ht_fill_form)(t, entry->form);
    const reach up_to = reach_of(t, entry, memory, top);
    for (way how = CALLED; how <= NODE; how *= 2) {
      if (!(entry->ways & how)) continue;
      climb_with(t, &(trip){tested, other, form, how, stream}, up_to, turn++);
      if (copies && memory != HT_DEVICE)
        climb_with(t, &(trip){other, tested, form, how, stream}, up_to, turn++);
    }
  }
}

HT_SCENARIO(copy_ladder) {
  climb_rows(t, COPIES, HT_COUNT(COPIES), true);
}

HT_SCENARIO(fill_ladder) {
  climb_rows(t, FILLS, HT_COUNT(FILLS), false);
}

// The pairs that have no device memory on either side.
HT_SCENARIO(host_copy_ladder) {
  const reach up_to = reach_by_effort(t, (reach){MIB, 16 * MIB, LADDER_TOP});
  canvas *pinned = canvas_new(t, HT_PINNED, room_for(up_to.top));
  canvas *pageable = canvas_new(t, HT_PAGEABLE, room_for(up_to.top));
  hipStream_t stream = ht_stream(t, "created");
  climb_with(t, &(trip){pinned, pageable, ht_copy_form(t, "1d"), QUEUED, stream}, up_to, 0);
  climb_with(t, &(trip){pageable, pinned, ht_copy_form(t, "1d"), CALLED, stream}, up_to, 1);
  climb_with(t, &(trip){pageable, pinned, ht_copy_form(t, "2d"), QUEUED, stream}, up_to, 0);
}

// Between two devices, in both directions.
HT_SCENARIO(peer_ladder) {
  const reach up_to = reach_by_effort(t, (reach){MIB, 16 * MIB, LADDER_TOP});
  canvas *own = canvas_new(t, HT_DEVICE, room_for(up_to.top)), *result = canvas_new(t, HT_DEVICE, own->size);
  HT_SETUP(hipSetDevice(ht_device(t, 1)));
  canvas *far = canvas_new(t, HT_DEVICE, own->size);
  far->store->device = ht_device(t, 1);
  HT_SETUP(hipSetDevice(ht_device(t, 0)));
  const trip back = {result, own, &PEER_COPY, QUEUED, ht_stream(t, "created")};
  size_t turn = 0;
  for (rung at = {0}; climb(up_to, &at); turn++) {
    const ht_operation whole = operation_at(t, &back, at, 0);
    ht_operation there = whole, again = whole;
    there.dst.store = again.src.store = far->store;
    again.src.offset = there.dst.offset;
    ht_name_subcase(t, &whole);
    canvas_prepare_for(t, &whole, result, own);
    ht_issue(t, &PEER_COPY, &there, (ht_target){turn % 2 ? HT_CALL : HT_QUEUE, .stream = back.stream});
    ht_issue(t, &PEER_COPY, &again, (ht_target){turn % 2 ? HT_QUEUE : HT_CALL, .stream = back.stream});
    const picture expected = picture_of(&whole, result, own);
    canvas_expect(t, result, &expected, back.stream);
  }
}

// A download of 4 GiB into pinned memory was once dropped (ROCm/hip issue 3716).
HT_SCENARIO(huge_download) {
  static const size_t SIZES[] = {4294963200, 4294963201, 4294967296, 4294967297};
  if (ht_budget(t, true, false)) ht_skip(t, "only full effort pins 4 GiB");
  canvas *to = canvas_new(t, HT_PINNED, 4097 * MIB), *from = canvas_new(t, HT_DEVICE, to->size);
  const trip it = {to, from, ht_copy_form(t, "1d"), CALLED, NULL};
  for (size_t i = 0; i < HT_COUNT(SIZES); i++) {
    const hipExtent box = make_hipExtent(SIZES[i], 1, 1);
    const ht_operation op = ht_copy_of((ht_side){to->store, 0, box.width, 1, {0}}, (ht_side){from->store, 0, box.width, 1, {0}}, box, 0);
    transfer(t, &it, &op, false);
  }
}

