// Runs the scenarios that warm cc_tests hand over. A connection carries one request.
#ifndef HIPTEST_RUNNER_WARM_SERVER_H_
#define HIPTEST_RUNNER_WARM_SERVER_H_

#include "hiptest/runner/warm/endpoint.h"

struct server_settings {
  const struct endpoint *endpoint;
  int listener;
  uid_t user;  // Anyone else is refused.
  double idle_seconds;
  int jobs;
  const char *starter;  // May be null.
};

// Returns when it is idle, told to stop, interrupted, or cut off from its socket or its starter. By
// then the listener is closed, the socket is removed, and no worker is left.
void serve_requests(const struct server_settings *settings);

#endif  // HIPTEST_RUNNER_WARM_SERVER_H_
