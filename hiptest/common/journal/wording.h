// A step and its values in words, as a trace shows them.
#ifndef HIPTEST_COMMON_JOURNAL_WORDING_H_
#define HIPTEST_COMMON_JOURNAL_WORDING_H_

#include "hiptest/common/journal/story.h"

// As a C string literal, which is broken into lines after `indent` unless that is null.
const char *ht_quote(const unsigned char *bytes, size_t size, const char *indent);

// A number, an enumerator or an object, such as "buffer2+16".
const char *ht_word_value(const ht_field *field, ht_value value);
const char *ht_word_place(ht_value value);
const char *ht_word_status(ht_function function, int64_t status);

// Such as "hipMemset(dst=buffer2+16, value=0, size=3)".
const char *ht_word_call(const ht_step *step);

// The same with the status and the outputs. It is null for a step that a trace leaves out.
const char *ht_trace_line(const ht_step *step);

#endif  // HIPTEST_COMMON_JOURNAL_WORDING_H_
