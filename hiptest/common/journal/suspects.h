// Lists the functions that a failure may be the fault of.
#ifndef HIPTEST_COMMON_JOURNAL_SUSPECTS_H_
#define HIPTEST_COMMON_JOURNAL_SUSPECTS_H_

#include "hiptest/common/execution.h"
#include "hiptest/common/journal/story.h"

// Where the trouble showed.
typedef struct {
  const ht_step *call;  // May be null.
  bool is_guess;        // It is merely the last, and any subject is likelier.
  bool is_result;       // The trouble is no status, so a device function may be behind it.
} ht_showing;

// The story has been sliced, and `blame` has the function that showed the trouble. `subject` is as
// ht_subject takes it, and may move the blame.
void ht_list_suspects(const ht_story *story, ht_showing shown, const char *subject,
                      ht_blame *blame);

#endif  // HIPTEST_COMMON_JOURNAL_SUSPECTS_H_
