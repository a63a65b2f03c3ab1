// Whatever a test starts dies with its sandbox. So it asks a starter, which waits outside, to start
// the server. tools/server_starter.sh is the other side.
#ifndef HIPTEST_RUNNER_WARM_STARTER_H_
#define HIPTEST_RUNNER_WARM_STARTER_H_

#include "hiptest/runner/warm/endpoint.h"

bool has_starter(const struct endpoint *endpoint);
// Returns whether any starter has run the program. One of another job runs it to no effect.
bool call_starters(const struct endpoint *endpoint, const char *program);

#endif  // HIPTEST_RUNNER_WARM_STARTER_H_
