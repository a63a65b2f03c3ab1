// Copies a call's arguments into its entry, with the host memory that they lead to.
#ifndef HIPTEST_COMMON_JOURNAL_SNAPSHOT_H_
#define HIPTEST_COMMON_JOURNAL_SNAPSHOT_H_

#include "hiptest/common/journal/entry.h"

// `room` is what the entry may grow to. A thorough snapshot follows every pointer that it
// understands, and a quick one only those that a trace shows.
void ht_snapshot_before(ht_entry *entry, size_t room, const void *arguments, bool is_thorough);
void ht_snapshot_after(ht_entry *entry, size_t room, bool is_thorough);

// Reads this process's memory, and returns false where there is none.
bool ht_try_to_read(void *to, uint64_t address, size_t size);

// A copy that the sanitizers do not watch. An argument may be shorter than its call says, and two
// threads may use one place of the journal in turn.
void ht_copy_unwatched(void *to, const void *from, size_t size);
#define HT_UNWATCHED __attribute__((no_sanitize("address", "thread")))

#endif  // HIPTEST_COMMON_JOURNAL_SNAPSHOT_H_
