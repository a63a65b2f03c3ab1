// The latest entries of an ordinary run. Adding one takes no lock, which would hide a runtime's
// races.
#ifndef HIPTEST_COMMON_JOURNAL_RING_H_
#define HIPTEST_COMMON_JOURNAL_RING_H_

#include "hiptest/common/journal/story.h"

void ht_ring_clear(void);
void ht_ring_add(ht_entry *entry);
ht_story *ht_ring_story(void);

#endif  // HIPTEST_COMMON_JOURNAL_RING_H_
