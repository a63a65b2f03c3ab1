#include "hiptest/support/shapes.h"

enum { MAX_SHAPES = 512, KIB = 1 << 10, MIB = 1 << 20, PAST_16_BITS = 65537 };

#define CYCLE(values, index) ((values)[(index) % HT_COUNT(values)])

typedef struct {
  ht_test *test;
  const ht_form *form;
  ht_shapes shapes;
} list;

static ht_lie cut(ht_lie lie, int dimensions) {
  if (dimensions < 3) lie.spare_rows = lie.position.z = 0;
  if (dimensions < 2) lie.pitch = lie.position.y = 0;
  return lie;
}

static ht_shape *add(list *out, hipExtent extent, ht_lie dst, ht_lie src) {
  // Zero, top bits, values wider than an element, and ones whose bytes or halves repeat.
  static const uint32_t VALUES[] = {0x22,       0,      0x80,       0x1a5,      0xffffffff,
                                    0x12345678, 0x8000, 0x80000001, 0xfffffffe, 0xabcdabcd,
                                    0x5a5a5a5a, 0x100,  0x7f000000};
  ht_test *t = out->test;
  if (out->shapes.count == MAX_SHAPES) HT_CANNOT_RUN("a list holds %d shapes at most", MAX_SHAPES);
  const int dimensions = out->form->dimensions;
  if (dimensions < 3) extent.depth = 1;
  if (dimensions < 2) extent.height = 1;
  ht_shape *shape = &out->shapes.items[out->shapes.count];
  *shape = (ht_shape){extent, cut(dst, dimensions), cut(src, dimensions),
                      CYCLE(VALUES, out->shapes.count)};
  out->shapes.count++;
  return shape;
}

static void add_row(list *out, size_t width, size_t dst_misalignment, size_t src_misalignment) {
  add(out, make_hipExtent(width, 1, 1), (ht_lie){.misalignment = dst_misalignment},
      (ht_lie){.misalignment = src_misalignment});
}

// The size itself, one element less, and one more at an odd address.
static void add_rows_around(list *out, size_t bytes) {
  const size_t width = out->form->element_size ? bytes / out->form->element_size : bytes;
  add_row(out, width, 0, 0);
  add_row(out, width - 1, 0, 0);
  add_row(out, width + 1, 1, 3);
}

// The least effort takes every third point of a grid, in a pattern that keeps each row and column.
static bool is_left_out(const list *out, size_t row, size_t column) {
  return (row + column) % ht_budget_from(out->test, 3, 1, 1) != 0;
}

static void add_common_rows(list *out) {
  static const size_t LENGTHS[] = {1, 2, 3, 4, 5, 6, 7, 8, 15, 16, 17, 64};
  for (size_t start = 0; start < 16; start++) {
    for (size_t i = 0; i < HT_COUNT(LENGTHS); i++) {
      if (!is_left_out(out, start, i))
        add_row(out, LENGTHS[i], start, start * (i + 1) % 16 ^ i % 4);
    }
  }
  for (size_t bytes = 256; bytes <= 64 * KIB; bytes *= 4) add_rows_around(out, bytes);
}

static void add_pitches(list *out) {
  static const size_t WIDTHS[] = {1, 3, 4, 15, 16, 17, 64, 100, 255, 256, 257};
  static const size_t HEIGHTS[] = {2, 1, 3, 4, 9, 5, 16};
  static const size_t DEPTHS[] = {2, 3, 1, 4};
  for (size_t i = 0, n = 0; i < HT_COUNT(WIDTHS); i++) {
    const size_t width = WIDTHS[i], odd = (width + 2) | 1, padded = (width + 127) / 128 * 128;
    const size_t pitches[][2] = {
        {0, 0}, {padded, padded}, {0, padded + 128}, {512, 0}, {odd, odd + 6}};
    for (size_t k = 0; k < HT_COUNT(pitches); k++, n++) {
      add(out, make_hipExtent(width, CYCLE(HEIGHTS, n), CYCLE(DEPTHS, n)),
          (ht_lie){.pitch = pitches[k][0], .spare_rows = n % 3},
          (ht_lie){.pitch = pitches[k][1], .spare_rows = n / 3 % 2});
    }
  }
}

// Every alignment of a row's start and length, as boxes inside a larger volume.
static void add_sub_boxes(list *out) {
  for (size_t x = 0; x < 8; x++) {
    for (size_t width = 1; width <= 8; width++) {
      if (is_left_out(out, x, width)) continue;
      const ht_lie dst = {.pitch = 16, .spare_rows = 1, .position = {x, width % 3, x / 2 % 2}};
      const ht_lie src = {.misalignment = x % 3,
                          .pitch = 20 + x % 2,
                          .position = {(x + width) % 8, x % 4, width % 3}};
      add(out, make_hipExtent(width, 3, 2), dst, src);
    }
  }
  // Three ints by three rows of a 4 x 4 x 4 volume; and one int of it, into a packed volume.
  add(out, make_hipExtent(12, 3, 4), (ht_lie){.pitch = 512, .spare_rows = 1}, (ht_lie){0});
  add(out, make_hipExtent(4, 3, 3), (ht_lie){12, 16, .spare_rows = 1},
      (ht_lie){12, 512, .spare_rows = 1});
  // One slice, and one row of each slice, which a runtime may hand to a path of fewer dimensions.
  const ht_lie inner = {.pitch = 16, .position = {1, 2, 1}},
               deeper = {.pitch = 24, .position = {3, 1, 2}};
  add(out, make_hipExtent(8, 3, 1), inner, deeper);
  add(out, make_hipExtent(8, 1, 3), inner, deeper);
  // One byte of a repeating pattern.
  add(out, make_hipExtent(1, 16, 1), (ht_lie){.misalignment = 4, .pitch = 8}, (ht_lie){0});
}

static void add_small(list *out) {
  if (out->form->dimensions == 1) {
    add_common_rows(out);
  } else {
    add_pitches(out);
    add_sub_boxes(out);
  }
}

// Its rows are as wide as the pitch and its slices are apart, so it only looks like one flat run.
static bool is_fill_of_full_rows(const list *out, const ht_shape *shape) {
  return out->form->element_size && shape->extent.depth > 1 && shape->dst.spare_rows &&
         (!shape->dst.pitch || shape->dst.pitch == shape->extent.width);
}

static void keep_full_rows(list *out, bool are_wanted) {
  size_t kept = 0;
  for (size_t i = 0; i < out->shapes.count; i++) {
    if (is_fill_of_full_rows(out, &out->shapes.items[i]) == are_wanted)
      out->shapes.items[kept++] = out->shapes.items[i];
  }
  out->shapes.count = kept;
}

static void add_common(list *out) {
  add_small(out);
  keep_full_rows(out, false);
}

static void add_full_rows(list *out) {
  add_small(out);
  keep_full_rows(out, true);
}

// Every low byte, under changing upper bytes, then every single bit, and 0.
static void add_values(list *out) {
  for (uint32_t i = 0; i <= 256 + 32; i++) {
    const uint32_t value =
        i < 256 ? i | (uint32_t)ht_random(out->test) << 8 : (uint32_t)(1ULL << (i - 256));
    add(out, make_hipExtent(21, 2, 2), (ht_lie){.misalignment = i % 4, .pitch = 24}, (ht_lie){0})
        ->value = value;
  }
}

// Each dimension in turn is 0. Operations that are not empty stand on both sides.
static void add_empty(list *out) {
  const hipExtent extents[] = {{0, 3, 2}, {8, 0, 2}, {8, 3, 0}};
  const ht_lie lie = {.pitch = 16, .spare_rows = 3};
  add(out, make_hipExtent(8, 3, 2), lie, lie);
  for (int i = 0; i < out->form->dimensions; i++) add(out, extents[i], lie, lie);
  add(out, make_hipExtent(8, 3, 2), lie, lie);
}

// Runtimes change method at sizes like these: from staging to pinning, from a kernel to DMA.
static void add_long(list *out) {
  add_rows_around(out, MIB);
  add_row(out, (4 * MIB + 12) / (out->form->element_size ? out->form->element_size : 1), 3, 2);
  for (size_t bytes = 2 * MIB; bytes <= ht_budget(out->test, 0, 16 * MIB); bytes *= 2)
    add_rows_around(out, bytes);
}

// More than one pass of a capped grid covers.
static void add_vast(list *out) {
  add_row(out, (17 * MIB + 12) / (out->form->element_size ? out->form->element_size : 1), 1, 0);
}

static void add_tall(list *out) {
  add(out, make_hipExtent(3, PAST_16_BITS, 2), (ht_lie){1, 5, .spare_rows = 1},
      (ht_lie){.pitch = 4});
  add(out, make_hipExtent(4, 25600, 1), (ht_lie){0}, (ht_lie){.pitch = 36});
  add(out, make_hipExtent(64, 4096, 1), (ht_lie){.pitch = 128}, (ht_lie){0});
}

static void add_wide(list *out) {
  add(out, make_hipExtent(PAST_16_BITS, 3, 2), (ht_lie){.pitch = 65 * KIB},
      (ht_lie){1, PAST_16_BITS + 2, .spare_rows = 1});
  add(out, make_hipExtent(256 * KIB + 4, 2, 1), (ht_lie){.pitch = 257 * KIB}, (ht_lie){0});
  // Pitches whose low 16 bits would pass for a pitch.
  add(out, make_hipExtent(8, 3, 1), (ht_lie){.pitch = 64 * KIB + 16},
      (ht_lie){.pitch = 64 * KIB + 32});
  add(out, make_hipExtent(8, 2, 1), (ht_lie){.pitch = MIB + 8},
      (ht_lie){.pitch = MIB / 2, .position = {PAST_16_BITS, 0, 0}});
}

static void add_deep(list *out) {
  add(out, make_hipExtent(3, 2, PAST_16_BITS), (ht_lie){.pitch = 4}, (ht_lie){.pitch = 5});
  add(out, make_hipExtent(4, 2, ht_budget(out->test, 300, PAST_16_BITS)),
      (ht_lie){.pitch = 8, .spare_rows = 1}, (ht_lie){.spare_rows = 2});
}

ht_shapes ht_shapes_named(ht_test *t, const char *name, const ht_form *form) {
  static const struct {
    const char *name;
    void (*add)(list *out);
  } SETS[] = {{"common", add_common}, {"values", add_values}, {"empty", add_empty},
              {"long", add_long},     {"tall", add_tall},     {"wide", add_wide},
              {"deep", add_deep},     {"vast", add_vast},     {"full_rows", add_full_rows}};
  list out = {t, form, {ht_alloc(t, MAX_SHAPES, sizeof(ht_shape)), 0}};
  SETS[ht_find_row(t, "set of shapes", name, SETS, sizeof *SETS, HT_COUNT(SETS))].add(&out);
  return out.shapes;
}
