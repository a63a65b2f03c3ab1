#include <sys/param.h>

#include "hiptest/endurance/kit/trip.h"

enum { ELEMENT = 4 };

// A plane is square in elements, which keeps it within the limits of an image.
static hipExtent box_of_elements(ht_test *t, rung at, bool is_flat) {
  hipExtent box = box_at(t, at, is_flat ? 2 : 3, 0);
  if (is_flat) box = make_hipExtent(2 * box.width, (box.height + (at.side > 0)) / 2, 1);
  box.width = (box.width + (at.side > 0) * (ELEMENT - 1)) / ELEMENT * ELEMENT;
  return box;
}

static void free_array(void *array) {
  (void)ht_direct_hipFreeArray(array);
}

// Two copies that misplace a large box alike would undo each other, so a small one reads its end.
static void expect_far_corner(ht_test *t, const trip *it, const ht_operation *in) {
  const hipExtent box = in->extent, corner = make_hipExtent(ELEMENT, 1, 1);
  ht_side in_array = in->dst, in_source = in->src;
  in_array.position = in_source.position =
      make_hipPos(box.width - ELEMENT, box.height - 1, box.depth - 1);
  const ht_side word = {it->to->store, 0, ELEMENT, 1, {0}};
  const ht_operation read = ht_copy_of(word, in_array, corner, 0);
  const ht_operation meant = ht_copy_of(word, in_source, corner, 0);
  ht_name_subcase(t, &read);
  ht_issue(t, it->form, &read, (ht_target){HT_QUEUE, .stream = it->stream});
  const picture expected = picture_of(&meant, it->to, it->from);
  canvas_expect(t, it->to, &expected, it->stream);
}

// An array cannot be inspected, so each box goes in and comes out again. It comes from another
// place each time, so that what an earlier one left is of no help.

// Copies to and from arrays are right at every size, up to 256 MiB.
// Source: HIP's header, which sets no limit on the size.
HT_SCENARIO(array_ladder) {
  const bool is_flat = ht_axis_either(t, "array", "plane", "volume");
  const ht_memory memory = ht_memory_named(t, ht_axis(t, "memory"));
  const size_t top = memory != HT_DEVICE              ? 16 * MIB
                     : is_flat || !is_small_device(t) ? LADDER_TOP
                                                      : 64 * MIB;
  const reach up_to =
      reach_by_effort(t, (reach){256 * KIB, 4 * MIB, ht_budget(t, top, LADDER_TOP)});
  hipExtent largest = {0};
  for (rung at = {0}; climb(up_to, &at);) {
    const hipExtent box = box_of_elements(t, at, is_flat);
    largest = make_hipExtent(MAX(largest.width, box.width / ELEMENT), box.height,
                             is_flat ? 0 : box.depth);
  }
  ht_store *array = ht_store_of(t, ht_alloc(t, 1, sizeof(ht_buffer)));
  array->element_size = ELEMENT;
  const hipChannelFormatDesc words = {.x = 8 * ELEMENT, .f = hipChannelFormatKindUnsigned};
  HT_SETUP(ht_direct_hipMalloc3DArray(&array->array, &words, largest, 0));
  ht_defer(t, free_array, array->array);
  canvas *from = canvas_new(t, memory, room_for(up_to.top)),
         *to = canvas_new(t, memory, from->size);
  hipStream_t stream = ht_stream(t, "created");
  for (size_t turn = 0; turn < 2; turn++) {
    const trip it = {to, from, ht_copy_form(t, is_flat ? "array_2d" : "3d"), QUEUED, stream};
    size_t shift = turn;
    for (rung at = {0}; climb(up_to, &at); shift += 2) {
      const hipExtent box = box_of_elements(t, at, is_flat);
      ht_operation whole =
          ht_copy_of(side_for(t, &it, to, box, at), side_for(t, &it, from, box, at), box, 0);
      whole.dst.offset = 0;
      whole.src.offset = shift * 16;
      ht_name_subcase(t, &whole);
      canvas_prepare_for(t, &whole, to, from);
      const ht_operation in = ht_copy_of((ht_side){.store = array}, whole.src, box, 0);
      const ht_operation out = ht_copy_of(whole.dst, (ht_side){.store = array}, box, 0);
      ht_issue(t, it.form, &in, (ht_target){turn ? HT_CALL : HT_QUEUE, .stream = stream});
      ht_issue(t, it.form, &out, (ht_target){turn ? HT_QUEUE : HT_CALL, .stream = stream});
      const picture expected = picture_of(&whole, to, from);
      canvas_expect(t, to, &expected, stream);
      expect_far_corner(t, &it, &in);
    }
  }
}
