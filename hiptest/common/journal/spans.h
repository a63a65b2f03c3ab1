// Sets of bytes, in regions and arrays. A set may hold more than was added, and never holds less.
#ifndef HIPTEST_COMMON_JOURNAL_SPANS_H_
#define HIPTEST_COMMON_JOURNAL_SPANS_H_

#include "hiptest/common/journal/story.h"

enum { HT_MAX_SPANS = 64 };

typedef struct {
  struct ht_span {
    ht_object *object;
    uint64_t begin, end;
  } items[HT_MAX_SPANS];
  size_t count;
  bool is_everything;
} ht_spans;

// These return whether the set grew.
bool ht_spans_add(ht_spans *set, struct ht_span span);
bool ht_spans_add_all(ht_spans *set, const ht_spans *others);
// Adds what the step reads to write the bytes of `written`, or all that it reads if that is null.
bool ht_spans_add_sources(ht_spans *set, const ht_step *step, const ht_spans *written);

bool ht_writes_any(const ht_step *step, const ht_spans *set);
// Takes out what the step is sure to overwrite.
void ht_spans_remove_written(ht_spans *set, const ht_step *step);

#endif  // HIPTEST_COMMON_JOURNAL_SPANS_H_
