// Which memory a call reads and writes, from the names of its parameters and of their members.
#ifndef HIPTEST_COMMON_JOURNAL_TOUCHES_H_
#define HIPTEST_COMMON_JOURNAL_TOUCHES_H_

#include "hiptest/common/journal/story.h"

// How many bytes from this pointer on the call uses, or 0 if that is not known.
uint64_t ht_reach_of(const ht_step *step, const ht_field *pointer);

void ht_find_touches(ht_step *step);
ht_touch *ht_add_touch(ht_step *step, ht_value start, const ht_area *area, bool writes);

// The first byte after the area.
uint64_t ht_area_end(const ht_area *area);

#endif  // HIPTEST_COMMON_JOURNAL_TOUCHES_H_
