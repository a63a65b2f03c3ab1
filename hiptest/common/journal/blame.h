// Decides which call a failure points to.
#ifndef HIPTEST_COMMON_JOURNAL_BLAME_H_
#define HIPTEST_COMMON_JOURNAL_BLAME_H_

#include "hiptest/common/execution.h"
#include "hiptest/common/journal/evidence.h"

// `subject` is as ht_subject takes it, or empty. Returns the call that showed the trouble, or null
// if the story has none.
const ht_step *ht_lay_blame(ht_story *story, const ht_evidence *evidence, const char *subject,
                            ht_blame *blame);

#endif  // HIPTEST_COMMON_JOURNAL_BLAME_H_
