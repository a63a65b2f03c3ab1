// The one form of message that every release reads, so that any can find and stop another's server:
// "hiptest=VERSION", a NUL, a phrase such as "request=stop", and a NUL. It must never change.
#ifndef HIPTEST_RUNNER_WARM_GREETING_H_
#define HIPTEST_RUNNER_WARM_GREETING_H_

#include <stdint.h>

#include "hiptest/runner/base/text.h"

#define GREETING_HELLO "request=hello"
#define GREETING_STOP "request=stop"
#define GREETING_ACCEPTED "reply=accepted"

void encode_greeting(struct text *message, uint64_t version, const char *phrase);
// Returns the phrase, or null for a message of another form.
const char *decode_greeting(const struct text *message, uint64_t *version);

#endif  // HIPTEST_RUNNER_WARM_GREETING_H_
