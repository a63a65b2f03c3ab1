// Which object a handle or an address stands for, at the story's present point.
#ifndef HIPTEST_COMMON_JOURNAL_OBJECTS_H_
#define HIPTEST_COMMON_JOURNAL_OBJECTS_H_

#include "hiptest/common/journal/story.h"

// Below this, a value is no address.
enum { HT_FIRST_ADDRESS = 4096 };

ht_object *ht_object_new(ht_story *story, ht_object_kind kind, const char *noun, uint64_t value,
                         ht_step *maker);

// These give the newest that fits, which may be gone, or null.
ht_object *ht_find_object(const ht_story *story, ht_object_kind kind, uint64_t value);
ht_object *ht_find_region(const ht_story *story, uint64_t address);
ht_object *ht_stream_constant(ht_story *story, uint64_t value);

// What a field's number stands for.
ht_value ht_resolve(ht_story *story, const ht_field *field, uint64_t number);

bool ht_is_gone(const ht_object *object);
ht_object *ht_root_of(ht_object *object);

static inline uint64_t ht_raw(ht_value value) {
  return value.number + (value.object ? value.object->value : 0);
}

#endif  // HIPTEST_COMMON_JOURNAL_OBJECTS_H_
