#include "hiptest/support/sweep.h"

#include "hiptest/support/shapes.h"

enum { USUAL_BYTES = 128 << 10, ROOMY_BYTES = 3 * USUAL_BYTES };
enum { SLOT_ALIGNMENT = 64, ALLOCATOR_PITCH = 512, MAX_GAP = 4096 };

ht_memory ht_memory_axis(ht_test *t, const char *axis) {
  return ht_memory_named(t, ht_axis(t, axis));
}

static ht_store *new_store(ht_test *t, ht_buffer *new_buffer) {
  ht_store *store = ht_store_of(t, new_buffer);
  store->has_unused_noise = true;
  return store;
}

static size_t round_up(size_t size, size_t step) {
  return (size + step - 1) / step * step;
}

static ht_side place(ht_store *store, size_t slot, ht_lie lie, hipExtent extent, size_t unit) {
  const size_t pitch = lie.pitch ? lie.pitch : lie.position.x + extent.width;
  return (ht_side){store, slot + lie.misalignment * unit, pitch * unit,
                   lie.position.y + extent.height + lie.spare_rows,
                   make_hipPos(lie.position.x * unit, lie.position.y, lie.position.z)};
}

// The stores' next free offsets.
typedef struct {
  size_t dst, src;
} slots;

static ht_operation lay_out(const ht_form *form, const ht_shape *shape, size_t index, ht_store *dst,
                            ht_store *src, slots at) {
  const size_t unit = form->element_size ? form->element_size : 1;
  const hipExtent bytes =
      make_hipExtent(shape->extent.width * unit, shape->extent.height, shape->extent.depth);
  ht_side to = place(dst, at.dst, shape->dst, shape->extent, unit);
  if (form->element_size)
    return (ht_operation){.dst = to, .extent = bytes, .value = shape->value, .element_size = unit};
  ht_side from = place(src, at.src, shape->src, shape->extent, unit);
  if (form->needs_allocator_pitch && !ht_is_on_host(dst) && !ht_is_on_host(src)) {
    to.pitch = round_up(to.pitch, ALLOCATOR_PITCH);
    from.pitch = round_up(from.pitch, ALLOCATOR_PITCH);
  }
  if (form->directions != HT_BOTH_DIRECTIONS) index = form->directions == HT_DEFAULT_DIRECTION;
  return ht_copy_of(to, from, bytes, index);
}

// A row or a slice too many lands in the gap, where no neighbour can hide it.
static size_t slot_after(ht_side side, hipExtent extent) {
  const size_t stride = extent.depth > 1    ? side.pitch * side.slice_rows
                        : extent.height > 1 ? side.pitch
                                            : 0;
  const size_t gap = (stride < MAX_GAP ? stride : MAX_GAP) + SLOT_ALIGNMENT;
  return round_up(ht_side_end(side, extent) + gap, SLOT_ALIGNMENT);
}

static slots slots_after(const ht_operation *op) {
  return (slots){slot_after(op->dst, op->extent),
                 op->element_size ? 0 : slot_after(op->src, op->extent)};
}

static bool fits(const ht_operation *op) {
  const slots end = slots_after(op);
  return end.dst <= op->dst.store->buffer->width &&
         (!op->src.store || end.src <= op->src.store->buffer->width);
}

static void sweep(ht_test *t, const ht_form *form, ht_shapes shapes, ht_store *dst, ht_store *src) {
  ht_route *route = ht_route_new(t, ht_axis(t, "via"));
  ht_operation ops[HT_MAX_BATCH];
  size_t count = 0;
  for (size_t i = 0; i < shapes.count; i++) {
    const ht_operation alone = lay_out(form, &shapes.items[i], i, dst, src, (slots){0});
    if (!fits(&alone)) continue;
    ht_operation op =
        count ? lay_out(form, &shapes.items[i], i, dst, src, slots_after(&ops[count - 1])) : alone;
    if (count == HT_MAX_BATCH || !fits(&op)) {
      ht_submit(route, form, ops, count);
      count = 0;
      op = alone;
    }
    ops[count++] = op;
  }
  if (count == 0) HT_CANNOT_RUN("the stores hold none of the shapes");
  ht_submit(route, form, ops, count);
}

void ht_sweep_stores(ht_test *t, const ht_form *form, const char *shapes, ht_store *dst,
                     ht_store *src) {
  sweep(t, form, ht_shapes_named(t, shapes, form), dst, src);
}

static void sweep_new_stores(ht_test *t, const ht_form *form, ht_shapes list, slots size,
                             ht_memory to, ht_memory from) {
  for (size_t i = 0; i < list.count; i++) {
    const ht_operation op = lay_out(form, &list.items[i], i, NULL, NULL, (slots){0});
    const slots end = slots_after(&op);
    if (end.dst > size.dst) size.dst = end.dst;
    // fill_unpadded_last_row checks a box whose last pitch lies outside the allocation.
    if (op.element_size && op.dst.pitch * op.extent.height > size.dst)
      size.dst = op.dst.pitch * op.extent.height;
    if (end.src > size.src) size.src = end.src;
  }
  ht_store *dst = new_store(t, ht_buffer_1d(t, to, HT_EXACT, size.dst));
  ht_store *src =
      form->element_size ? NULL : new_store(t, ht_buffer_1d(t, from, HT_EXACT, size.src));
  sweep(t, form, list, dst, src);
}

static slots room_for_one_batch(const ht_form *form, ht_shapes list) {
  slots end = {0};
  for (size_t i = 0; i < list.count; i++) {
    const ht_operation op = lay_out(form, &list.items[i], i, NULL, NULL, end);
    end = slots_after(&op);
  }
  return end;
}

// A list ends with its larger shapes. Roomier stores for those are cheaper than a batch for each.
void ht_sweep_copies(ht_test *t, const ht_form *form, const char *shapes, ht_memory to,
                     ht_memory from) {
  const ht_shapes list = ht_shapes_named(t, shapes, form);
  const ht_shapes head = {list.items, list.count / HT_MAX_BATCH * HT_MAX_BATCH};
  const ht_shapes tail = {list.items + head.count, list.count - head.count};
  const slots room = room_for_one_batch(form, tail);
  const bool is_split = head.count && room.dst > USUAL_BYTES && room.dst <= ROOMY_BYTES;
  sweep_new_stores(t, form, is_split ? head : list, (slots){USUAL_BYTES, USUAL_BYTES}, to, from);
  if (is_split) sweep_new_stores(t, form, tail, room, to, from);
}

void ht_sweep_fills(ht_test *t, const ht_form *form, const char *shapes, ht_memory memory) {
  ht_sweep_copies(t, form, shapes, memory, memory);
}

static ht_side allocate(ht_test *t, const ht_form *form, ht_memory memory, ht_placement placement,
                        hipExtent extent) {
  ht_buffer *buffer =
      ht_buffer_3d(t, memory, placement, extent.width, form->dimensions > 1 ? extent.height : 0,
                   form->dimensions > 2 ? extent.depth : 0);
  return ht_side_at(new_store(t, buffer), make_hipPos(0, 0, 0));
}

void ht_sweep_allocations(ht_test *t, const ht_form *form, ht_memory to, ht_memory from) {
  // In elements, for 1, 2 and 3 dimensions. The last of each also gets guards.
  static const hipExtent EXTENTS[3][3] = {{{1, 1, 1}, {65536, 1, 1}, {70001, 1, 1}},
                                          {{20, 3, 1}, {512, 128, 1}, {513, 131, 1}},
                                          {{16, 4, 4}, {512, 16, 8}, {513, 13, 11}}};
  ht_route *route = ht_route_new(t, ht_axis(t, "via"));
  for (size_t i = 0; i < 4; i++) {
    const ht_placement placement = i < 3 ? HT_EXACT : HT_GUARDED;
    hipExtent extent = EXTENTS[form->dimensions - 1][i < 3 ? i : 2];
    if (form->element_size) extent.width *= form->element_size;
    const ht_side dst = allocate(t, form, to, placement, extent);
    const ht_operation op =
        form->element_size ? (ht_operation){.dst = dst,
                                            .extent = extent,
                                            .value = i == 1 ? 0 : 0x89abcdef,
                                            .element_size = form->element_size}
                           : ht_copy_of(dst, allocate(t, form, from, placement, extent), extent, i);
    ht_submit(route, form, &op, 1);
  }
}
