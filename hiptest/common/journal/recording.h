// The whole journal of a run, with all that the host wrote, so that it can be replayed. The journal
// calls these under its lock.
#ifndef HIPTEST_COMMON_JOURNAL_RECORDING_H_
#define HIPTEST_COMMON_JOURNAL_RECORDING_H_

#include "hiptest/common/journal/clue.h"
#include "hiptest/common/journal/story.h"

void ht_recording_begin(const char *folder, double time_scale);
// Before a call: notes the host memory that it may read, and may add a job to it.
void ht_recording_prepare(ht_entry *call);
void ht_recording_add(const ht_entry *entry);
void ht_recording_allow_refusal(uint32_t thread);
ht_story *ht_recorded_story(void);

// Saves it, unless another process of the scenario has failed first. Without a clue, it only
// notes that the failure was not recorded.
void ht_recording_finish(const ht_clue *clue);

// Returns null, and why in `problem`, if there is none.
ht_story *ht_recording_load(const char *folder, bool takes_jobs, const ht_clue **clue,
                            const char **problem);

#endif  // HIPTEST_COMMON_JOURNAL_RECORDING_H_
