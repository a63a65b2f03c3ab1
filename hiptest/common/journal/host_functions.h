// For a recording: gives each call that takes a host function the job of that function.
#ifndef HIPTEST_COMMON_JOURNAL_HOST_FUNCTIONS_H_
#define HIPTEST_COMMON_JOURNAL_HOST_FUNCTIONS_H_

#include "hiptest/common/journal/clue.h"
#include "hiptest/common/journal/story.h"

// Forgets those of the last recording. A time scale of 0 stands for 1.
void ht_begin_host_functions(double time_scale);

// Before the call, which `step` has taken apart. The entry must have room for one more blob.
void ht_note_host_function(ht_story *story, const ht_step *step, ht_entry *call);

// Adds a read of each word that a job writes and that the check may have seen.
void ht_note_results_of_jobs(const ht_clue *clue);

#endif  // HIPTEST_COMMON_JOURNAL_HOST_FUNCTIONS_H_
