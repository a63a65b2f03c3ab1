// Reads text as editors save it.
#ifndef HIPTEST_RUNNER_KNOWN_FAILURES_DECODE_H_
#define HIPTEST_RUNNER_KNOWN_FAILURES_DECODE_H_

#include "hiptest/runner/base/text.h"

// Turns UTF-8 or UTF-16 with any line ends into printable UTF-8 with '\n', and every kind of blank
// into a space. After a failure, `decoded` holds what came before the bad character.
bool decode_text(const char *bytes, size_t length, struct text *decoded, struct text *error);

#endif  // HIPTEST_RUNNER_KNOWN_FAILURES_DECODE_H_
