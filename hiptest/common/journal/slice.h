// Chooses the steps that decide what a sound runtime would have shown. Leaving out any other step
// can hide a bug, but cannot make a sound runtime look wrong.
#ifndef HIPTEST_COMMON_JOURNAL_SLICE_H_
#define HIPTEST_COMMON_JOURNAL_SLICE_H_

#include "hiptest/common/journal/evidence.h"

// Sets each step's `is_kept`, and `is_writer` for those whose bytes reach a sighting. `extras` has
// a flag for each step, and those are kept too, with all that they need. It may be null.
void ht_slice(ht_story *story, const ht_evidence *evidence, const bool *extras);

// The steps after this one were not seen by the check.
size_t ht_last_sighted(const ht_evidence *evidence);

// Whether it is another thread's wait, which a replay must not finish before the sighted call. It
// would wait for the gate, and so open it on a sound runtime too.
bool ht_is_overtaken_wait(const ht_evidence *evidence, const ht_step *step);

// Whether this is the only node that a new one follows, and it is not kept.
bool ht_follows_dropped_node(const ht_step *step);

#endif  // HIPTEST_COMMON_JOURNAL_SLICE_H_
