// Ends a scenario as failed, and works out which call that points to.
#ifndef HIPTEST_COMMON_CORE_FAILURE_H_
#define HIPTEST_COMMON_CORE_FAILURE_H_

#include <stdarg.h>

#include "hiptest/common/check.h"
#include "hiptest/common/journal/clue.h"

ht_clue ht_clue_about(ht_clue_kind kind, const char *text);
ht_clue ht_clue_about_status(const char *text, int status, const int *permitted, size_t count);
// It is about the first byte that differs, as if `actual` were at `address`.
ht_clue ht_clue_about_bytes(const char *text, uint64_t address, const void *actual,
                            const void *expected, size_t size);

bool ht_is_refusal_of_valid_call(const ht_clue *clue);

// For a clue about a status, the message is what follows the call, and `clue->text` stands in for
// a call that the journal does not have.
void ht_record_failure(ht_site site, ht_clue *clue, bool by_check, const char *format,
                       va_list arguments);
__attribute__((noreturn)) HT_PRINTF(4) void ht_fail_with(ht_site site, ht_clue *clue, bool by_check,
                                                         const char *format, ...);

// For a failure that came with no clue: the first function that its message names.
void ht_blame_by_message(ht_test *t);

#endif  // HIPTEST_COMMON_CORE_FAILURE_H_
