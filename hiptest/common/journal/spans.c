#include "hiptest/common/journal/spans.h"

#include "hiptest/common/journal/touches.h"

typedef struct ht_span span;

bool ht_spans_add(ht_spans *set, span added) {
  if (set->is_everything || added.begin >= added.end) return false;
  for (const span *item = set->items; item < set->items + set->count; item++) {
    if (item->object == added.object && item->begin <= added.begin && added.end <= item->end)
      return false;
  }
  set->is_everything = set->count == HT_MAX_SPANS;
  if (!set->is_everything) set->items[set->count++] = added;
  return true;
}

bool ht_spans_add_all(ht_spans *set, const ht_spans *others) {
  bool grew = others->is_everything && !set->is_everything;
  set->is_everything |= others->is_everything;
  for (size_t i = 0; i < others->count; i++) grew |= ht_spans_add(set, others->items[i]);
  return grew;
}

typedef struct {
  uint64_t x, y, z;
} position;

// Whether the span lies in one row of the area.
static bool locate(const ht_area *area, const span *bytes, position *at) {
  if (bytes->begin < area->begin || bytes->end > ht_area_end(area)) return false;
  uint64_t offset = bytes->begin - area->begin;
  at->z = area->depth > 1 ? offset / area->slice_pitch : 0;
  offset -= at->z * area->slice_pitch;
  at->y = area->height > 1 ? offset / area->pitch : 0;
  at->x = offset - at->y * area->pitch;
  return at->y < area->height && at->x + (bytes->end - bytes->begin) <= area->width;
}

static bool overlaps(const ht_touch *touch, const span *bytes) {
  if (touch->object != bytes->object) return false;
  if (bytes->end - bytes->begin == 1) return locate(&touch->area, bytes, &(position){0});
  return bytes->begin < ht_area_end(&touch->area) && touch->area.begin < bytes->end;
}

bool ht_writes_any(const ht_step *step, const ht_spans *set) {
  if (step->touches_unknown && (set->count || set->is_everything)) return true;
  for (const ht_touch *touch = step->touches; touch; touch = touch->next) {
    if (touch->writes && set->is_everything) return true;
    for (size_t i = 0; touch->writes && i < set->count; i++) {
      if (overlaps(touch, &set->items[i])) return true;
    }
  }
  return false;
}

static span all_of(const ht_touch *touch) {
  return (span){touch->object, touch->area.begin, ht_area_end(&touch->area)};
}

static bool add_copied(ht_spans *set, const ht_touch *copy, const span *bytes) {
  position at;
  if (!overlaps(copy, bytes)) return false;
  if (!locate(&copy->area, bytes, &at)) return ht_spans_add(set, all_of(copy->source));
  const ht_area *from = &copy->source->area;
  const uint64_t begin = from->begin + at.z * from->slice_pitch + at.y * from->pitch + at.x;
  return ht_spans_add(set, (span){copy->source->object, begin, begin + bytes->end - bytes->begin});
}

// What has no exact area is a kernel's, which may read all that it may write.
bool ht_spans_add_sources(ht_spans *set, const ht_step *step, const ht_spans *written) {
  bool grew = step->touches_unknown && !set->is_everything;
  set->is_everything |= step->touches_unknown;
  for (const ht_touch *touch = step->touches; touch; touch = touch->next) {
    if (touch->source && written && !written->is_everything) {
      for (size_t i = 0; i < written->count; i++)
        grew |= add_copied(set, touch, &written->items[i]);
      break;
    }
    if (!touch->writes || !touch->is_exact) grew |= ht_spans_add(set, all_of(touch));
  }
  return grew;
}

void ht_spans_remove_written(ht_spans *set, const ht_step *step) {
  for (const ht_touch *touch = step->touches; touch; touch = touch->next) {
    for (size_t i = set->count; touch->writes && touch->is_exact && i-- > 0;) {
      span bytes = set->items[i];
      if (bytes.object->kind == HT_OBJECT_REGION && bytes.end > bytes.object->size)
        bytes.end = bytes.object->size;
      if (touch->object == bytes.object && locate(&touch->area, &bytes, &(position){0}))
        set->items[i] = set->items[--set->count];
    }
  }
}
