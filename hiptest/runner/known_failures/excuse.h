// What an entry excuses, where it says so: the part in brackets of "fail(hipMemset*,wrong-data)".
#ifndef HIPTEST_RUNNER_KNOWN_FAILURES_EXCUSE_H_
#define HIPTEST_RUNNER_KNOWN_FAILURES_EXCUSE_H_

#include "hiptest/runner/base/words.h"

// An empty list allows everything.
struct excuse {
  struct words calls;  // They may have wildcards.
  struct words symptoms;
};

bool is_symptom(const char *word);
bool is_call_pattern(const char *word);
// `names` is what stands between the brackets.
bool excuse_parse(struct excuse *excuse, const char *names, struct text *error);
bool excuse_is_narrow(const struct excuse *excuse);
// `suspects` has commas between them. Either string may be null.
bool excuse_fits(const struct excuse *excuse, const char *suspects, const char *symptom);
// Adds the brackets too, or nothing.
void text_add_excuse(struct text *text, const struct excuse *excuse);
void excuse_free(struct excuse *excuse);

#endif  // HIPTEST_RUNNER_KNOWN_FAILURES_EXCUSE_H_
