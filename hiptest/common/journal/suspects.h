// Lists the functions that a failure may be the fault of.
#ifndef HIPTEST_COMMON_JOURNAL_SUSPECTS_H_
#define HIPTEST_COMMON_JOURNAL_SUSPECTS_H_

#include "hiptest/common/execution.h"
#include "hiptest/common/journal/story.h"

// The story has been sliced, and `blame` has the function of `shown`, the call that showed the
// trouble. That may be null. `subject` is as ht_subject takes it, and may change the blamed
// function.
void ht_list_suspects(const ht_story *story, const ht_step *shown, const char *subject,
                      bool takes_device_function, ht_blame *blame);

#endif  // HIPTEST_COMMON_JOURNAL_SUSPECTS_H_
