// Takes the blobs of a call apart.
#ifndef HIPTEST_COMMON_JOURNAL_FIELDS_H_
#define HIPTEST_COMMON_JOURNAL_FIELDS_H_

#include "hiptest/common/journal/story.h"

// Fills in the step's pieces and fields. Their values are numbers, or pointers to pieces.
void ht_take_apart(ht_story *story, ht_step *step);

static inline const unsigned char *ht_bytes_before(const ht_field *field) {
  return ht_blob_before(field->piece->blob) + field->place;
}

static inline const unsigned char *ht_bytes_after(const ht_field *field) {
  return ht_blob_after(field->piece->blob) + field->place;
}

bool ht_has_changed(const ht_field *field);

#endif  // HIPTEST_COMMON_JOURNAL_FIELDS_H_
