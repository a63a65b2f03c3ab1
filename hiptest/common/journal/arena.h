// Memory for reading the journal. It is not the heap, which a crash may have broken and which the
// leak scenarios watch.
#ifndef HIPTEST_COMMON_JOURNAL_ARENA_H_
#define HIPTEST_COMMON_JOURNAL_ARENA_H_

#include "hiptest/common/scenario.h"

bool ht_arena_open(void);
void ht_arena_close(void);

// Ask before each entry of the journal. While it is true, the next ones cannot fail.
bool ht_arena_has_room(void);

// Zeroed. What is not lasting goes at a rewind to an earlier mark.
void *ht_new(size_t size);
void *ht_new_lasting(size_t size);
void *ht_arena_mark(void);
void ht_arena_rewind(void *mark);

HT_PRINTF(1) char *ht_text(const char *format, ...);

#endif  // HIPTEST_COMMON_JOURNAL_ARENA_H_
