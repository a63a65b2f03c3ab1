// The side of the warm protocol that asks.
#ifndef HIPTEST_RUNNER_WARM_CLIENT_H_
#define HIPTEST_RUNNER_WARM_CLIENT_H_

#include "hiptest/runner/warm/endpoint.h"
#include "hiptest/runner/warm/reply.h"

// What a test knows about serving, besides its setup.
struct warm_setup {
  char *server;      // The program for a starter to run. May be null.
  uint64_t machine;  // A hash of what the test's cache key holds about the driver and the GPUs.
  bool is_remote;
};

// A test's paths differ from the next one's, and the server cannot count on them. This replaces a
// sandbox's links with what they point to, and a remote action's files with copies.
bool share_files(struct warm_setup *warm, struct setup *setup, struct family *family,
                 struct text *error);
// Has the server do the job, and has one started if need be. On failure the caller can still do the
// job by itself.
bool ask_server(const struct warm_setup *warm, const struct setup *setup, const struct job *job,
                struct reply *reply, struct text *error);
// For GREETING_HELLO and GREETING_STOP. Returns the server's protocol version, or 0 when none
// answers.
uint64_t greet_server(const struct endpoint *endpoint, const char *phrase, struct text *error);

#endif  // HIPTEST_RUNNER_WARM_CLIENT_H_
