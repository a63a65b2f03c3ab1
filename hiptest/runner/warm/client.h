// The side of the warm protocol that asks.
#ifndef HIPTEST_RUNNER_WARM_CLIENT_H_
#define HIPTEST_RUNNER_WARM_CLIENT_H_

#include "hiptest/runner/warm/endpoint.h"
#include "hiptest/runner/warm/reply.h"

// A sandbox's paths are links that differ from test to test, and that the server cannot see. This
// replaces them with what they point to.
void resolve_links(struct setup *setup, struct family *family);
// Has the server do the job. On failure the caller can still do it by itself.
bool ask_server(const struct setup *setup, const struct job *job, struct reply *reply,
                struct text *error);
// For GREETING_HELLO and GREETING_STOP. Returns the server's protocol version, or 0 when none
// answers.
uint64_t greet_server(const struct endpoint *endpoint, const char *phrase, struct text *error);

#endif  // HIPTEST_RUNNER_WARM_CLIENT_H_
