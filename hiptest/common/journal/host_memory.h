// For a recording: what the scenario writes to host memory by itself. No call tells of that, so
// each small region is compared with a copy, whenever no queued work may be writing it.
#ifndef HIPTEST_COMMON_JOURNAL_HOST_MEMORY_H_
#define HIPTEST_COMMON_JOURNAL_HOST_MEMORY_H_

#include "hiptest/common/journal/clue.h"
#include "hiptest/common/journal/story.h"

void ht_forget_host_memory(void);

// These bytes are one whole, so a call that points into them may use them all.
void ht_note_host_block(const void *bytes, size_t size);
bool ht_is_in_host_block(uint64_t address);

// Adds a step that is no call to the recording, with these bytes after its header.
void ht_add_host_step(ht_entry header, const void *bytes, size_t size);

void ht_introduce_host_memory(ht_story *story, uint64_t address, uint64_t size);

// Adds a step for each write since the last step. `call` is the next call, or null.
void ht_note_host_writes(ht_story *story, const ht_step *call);
// What a step has written is no write of the scenario's.
void ht_note_other_writes(ht_story *story, const ht_step *step);

// Adds a read of the host memory that the last calls wrote, since the check may have seen that.
void ht_note_last_results(ht_story *story, const ht_clue *clue);

// Adds the steps that turn `before` into `after`, at `address`.
void ht_describe_writes(uint64_t address, const unsigned char *before, const unsigned char *after,
                        size_t size, void (*add)(ht_entry entry, const void *bytes, size_t size));

#endif  // HIPTEST_COMMON_JOURNAL_HOST_MEMORY_H_
