#include "hiptest/common/journal/objects.h"

#include <stdio.h>
#include <string.h>

#include "hiptest/common/journal/arena.h"

enum { NAME_SIZE = 32, ZONE_BITS = 16 };

static size_t bucket_of(uint64_t value) {
  return value * 0x9e3779b97f4a7c15U >> 50;
}
_Static_assert(HT_BUCKETS == 1 << (64 - 50), "the hash fills the table");

static size_t count_one_more(ht_story *story, const char *noun) {
  size_t i = 0;
  while (i + 1 < HT_MAX_NOUNS && story->nouns[i].noun && strcmp(story->nouns[i].noun, noun) != 0)
    i++;
  story->nouns[i].noun = noun;
  return ++story->nouns[i].count;
}

ht_object *ht_object_new(ht_story *story, ht_object_kind kind, const char *noun, uint64_t value,
                         ht_step *maker) {
  ht_object *object = ht_new_lasting(sizeof *object), **bucket = &story->buckets[bucket_of(value)];
  ht_object **newest = kind == HT_OBJECT_REGION ? &story->newest_region : &story->newest_object;
  if (!story->zones) story->zones = ht_new_lasting(HT_ZONES * sizeof *story->zones);
  char *name = ht_new_lasting(NAME_SIZE);
  if (kind != HT_OBJECT_CONSTANT)
    snprintf(name, NAME_SIZE, "%s%zu", noun, count_one_more(story, noun));
  *object = (ht_object){.kind = kind,
                        .noun = noun,
                        .name = name,
                        .value = value,
                        .number = ++story->object_count,
                        .maker = maker,
                        .next_in_bucket = *bucket,
                        .older = *newest};
  return *bucket = *newest = object;
}

static ht_object *find(const ht_story *story, ht_object_kind kind, uint64_t value,
                       const char *nouns) {
  ht_object *object = story->buckets[bucket_of(value)];
  while (object && (object->value != value || object->kind != kind ||
                    (nouns && !ht_text_is(object->noun, nouns)))) {
    object = object->next_in_bucket;
  }
  return object;
}

ht_object *ht_find_object(const ht_story *story, ht_object_kind kind, uint64_t value) {
  return find(story, kind, value, NULL);
}

// Spares a search the many regions that lie elsewhere.
static ht_object *newest_region_near(const ht_story *story, uint64_t address) {
  if (!story->zones) return NULL;
  const uint64_t number = address >> ZONE_BITS;
  struct ht_zone *zone = &story->zones[bucket_of(number) % HT_ZONES];
  if (zone->number != number) *zone = (struct ht_zone){.number = number};
  for (ht_object *region = story->newest_region; region != zone->seen; region = region->older) {
    if (number < region->value >> ZONE_BITS ||
        ((number << ZONE_BITS) > region->value &&
         (number << ZONE_BITS) - region->value > region->size)) {
      continue;
    }
    zone->newest = region;
    break;
  }
  zone->seen = story->newest_region;
  return zone->newest;
}

// A pointer just past a region belongs to it, unless it belongs to another.
ht_object *ht_find_region(const ht_story *story, uint64_t address) {
  ht_object *best = ht_find_object(story, HT_OBJECT_REGION, address);
  if (address < HT_FIRST_ADDRESS || (best && !best->is_gone && !best->is_guessed)) return best;
  best = NULL;
  for (ht_object *region = newest_region_near(story, address); region; region = region->older) {
    const uint64_t offset = address - region->value;
    if (offset < region->size && !region->is_gone) return region;
    if (!best && offset < region->size + !region->is_guessed) best = region;
  }
  return best;
}

ht_object *ht_stream_constant(ht_story *story, uint64_t value) {
  static const char *const NAMES[] = {"NULL", "hipStreamLegacy", "hipStreamPerThread"};
  if (value >= HT_COUNT(NAMES)) return NULL;
  ht_object *stream = ht_find_object(story, HT_OBJECT_CONSTANT, value);
  if (!stream) stream = ht_object_new(story, HT_OBJECT_CONSTANT, "stream", value, NULL);
  stream->name = NAMES[value];
  return stream;
}

static ht_object *newer(ht_object *one, ht_object *other) {
  return !one || (other && other->number > one->number) ? other : one;
}

// CUDA's textures and surfaces are small numbers, so only their noun tells them apart.
ht_value ht_resolve(ht_story *story, const ht_field *field, uint64_t number) {
  const char *noun = ht_shape_of(field->type)->noun;
  const bool is_small = number < HT_FIRST_ADDRESS;
  const bool is_untyped = field->type == ht_plain_type(HT_PLAIN_WIDE);
  ht_object *object = NULL;
  if (field->kind == HT_TYPE_HANDLE) {
    if (strcmp(noun, "stream") == 0) object = ht_stream_constant(story, number);
    if (!object && number) object = find(story, HT_OBJECT_HANDLE, number, is_small ? noun : NULL);
  } else if (is_untyped && is_small) {
    if (number) object = find(story, HT_OBJECT_HANDLE, number, "texture|surface");
    if (object && object->is_gone) object = NULL;
  } else if (is_untyped || field->kind == HT_TYPE_POINTER || field->kind == HT_TYPE_CALLBACK) {
    object = ht_find_object(story, HT_OBJECT_CODE, number);
    // On the reference, a variable's symbol is also its address.
    ht_object *region = ht_find_region(story, number);
    if (!object || (region && !ht_text_is(field->name, "symbol|kernel|func"))) object = region;
    if (!is_small) object = newer(object, ht_find_object(story, HT_OBJECT_HANDLE, number));
  }
  return (ht_value){.object = object, .number = number - (object ? object->value : 0)};
}

bool ht_is_gone(const ht_object *object) {
  while (object && (!object->is_gone || object->kind == HT_OBJECT_CAPTURE)) object = object->owner;
  return object;
}

ht_object *ht_root_of(ht_object *object) {
  while (object && object->owner) object = object->owner;
  return object;
}
