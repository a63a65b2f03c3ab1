#include "hiptest/common/core/diff.h"

#include "hiptest/common/core/context.h"

#define APPEND(...) ht_append(text, HT_DIFF_SIZE, __VA_ARGS__)

enum { SHOWN_BYTES = 16, SHOWN_BEFORE = 4 };

typedef enum { FRONT_GUARD, PAYLOAD, ROW_PADDING, SLICE_PADDING, BACK_GUARD, REGIONS } region;

static const char *const REGION_NAMES[REGIONS] = {"front guard", "payload", "row padding",
                                                  "slice padding", "back guard"};

typedef struct {
  region region;
  ptrdiff_t x;  // In a guard, the distance from the buffer's pointer.
  size_t y, z;
} position;

static position locate(const ht_layout *layout, size_t offset) {
  position at = {.x = (ptrdiff_t)offset - (ptrdiff_t)layout->origin};
  if (at.x < 0 || (size_t)at.x >= layout->slice_pitch * layout->depth) {
    at.region = at.x < 0 ? FRONT_GUARD : BACK_GUARD;
    return at;
  }
  const size_t in_slice = (size_t)at.x % layout->slice_pitch;
  const size_t x = in_slice % layout->pitch;
  at.z = (size_t)at.x / layout->slice_pitch;
  at.y = in_slice / layout->pitch;
  at.x = (ptrdiff_t)x;
  at.region = at.y >= layout->height ? SLICE_PADDING : x >= layout->width ? ROW_PADDING : PAYLOAD;
  return at;
}

static void append_position(char *text, const ht_layout *layout, size_t offset) {
  const position at = locate(layout, offset);
  if (at.region == FRONT_GUARD || at.region == BACK_GUARD) {
    APPEND("%s, offset %td", REGION_NAMES[at.region], at.x);
    return;
  }
  APPEND("%s, x=%td", REGION_NAMES[at.region], at.x);
  if (layout->slice_pitch > layout->pitch || layout->depth > 1) APPEND(" y=%zu", at.y);
  if (layout->depth > 1) APPEND(" z=%zu", at.z);
}

static void append_rows(char *text, size_t size, size_t first, const uint8_t *actual,
                        const uint8_t *expected) {
  const size_t begin = first < SHOWN_BEFORE ? 0 : first - SHOWN_BEFORE;
  const size_t end = begin + SHOWN_BYTES < size ? begin + SHOWN_BYTES : size;
  APPEND("\n  expected");
  for (size_t i = begin; i < end; i++) APPEND(" %02x", expected[i]);
  APPEND("\n  actual  ");
  for (size_t i = begin; i < end; i++) APPEND(" %02x", actual[i]);
  size_t marked = end;
  while (actual[marked - 1] == expected[marked - 1]) marked--;
  APPEND("\n          ");
  for (size_t i = begin; i < marked; i++) APPEND(" %s", actual[i] == expected[i] ? "  " : "^^");
}

void ht_describe_diff(char text[HT_DIFF_SIZE], const ht_layout *layout, const uint8_t *actual,
                      const uint8_t *expected) {
  size_t by_region[REGIONS] = {0};
  size_t total = 0, first = 0, last = 0;
  for (size_t i = 0; i < layout->size; i++) {
    if (actual[i] == expected[i]) continue;
    if (total++ == 0) first = i;
    last = i;
    by_region[locate(layout, i).region]++;
  }

  text[0] = '\0';
  APPEND("%zu bad byte%s", total, total == 1 ? "" : "s");
  const char *separator = " (";
  for (int i = 0; i < REGIONS; i++) {
    if (by_region[i] == 0) continue;
    APPEND("%s%zu in %s", separator, by_region[i], REGION_NAMES[i]);
    separator = ", ";
  }
  APPEND(")\n  first at ");
  append_position(text, layout, first);
  if (last != first) {
    APPEND("; last at ");
    append_position(text, layout, last);
  }
  append_rows(text, layout->size, first, actual, expected);
}
