// The journal: what a scenario has called, with the arguments and the results. An ordinary run
// keeps the latest entries as they are, and reads them only after a failure.
#ifndef HIPTEST_COMMON_JOURNAL_JOURNAL_H_
#define HIPTEST_COMMON_JOURNAL_JOURNAL_H_

#include "hiptest/common/check.h"
#include "hiptest/common/execution.h"
#include "hiptest/common/journal/clue.h"
#include "hiptest/common/journal/entry.h"

// A call that has not returned yet.
typedef struct {
  ht_entry *entry;  // Null if the journal leaves it out.
  uint64_t room[HT_QUICK_ENTRY_SIZE / 8];
} ht_open_call;

void ht_journal_begin(const ht_request *next);
void ht_journal_end(void);

// Whether the run is the first step of `hiptest reproduce`, whose journal is whole.
bool ht_journal_is_recording(void);

// While it looks away, it takes no entry from any thread.
void ht_journal_look_away(bool looks_away);

void ht_journal_call(ht_open_call *call, ht_function function, const void *arguments,
                     bool is_by_harness);
// `result` has the members `status`, `address`, `number` and `gives_answer`.
void ht_journal_return(ht_open_call *call, const ht_entry *result);

// A check has let this thread's latest call fail, as well as succeed.
void ht_journal_allow_refusal(void);

// An entry that is no call. An ordinary run keeps the start of a long payload.
void ht_journal_event(ht_entry event, const void *payload, size_t size);

// Of the calls by the direct route, it has those of the family's library, and those of the harness
// that make or do what the scenario asked for.
void ht_journal_note_family(void (*body)(ht_test *t));
void ht_journal_show_next(void);
bool ht_journal_takes(const void *caller);
#define HT_SHOWN_SETUP(call) ht_require_success(HT_HERE, #call, (ht_journal_show_next(), call))

// Works out the blame. Returns the blamed call in words, or null, which lasts until the scenario
// ends. The call is without its result if the clue is about that.
const char *ht_journal_explain(ht_clue *clue, const char *subject, ht_blame *blame);

#endif  // HIPTEST_COMMON_JOURNAL_JOURNAL_H_
