// Starts and stops the one server of a socket.
#ifndef HIPTEST_RUNNER_WARM_LAUNCH_H_
#define HIPTEST_RUNNER_WARM_LAUNCH_H_

#include "hiptest/runner/base/text.h"

struct launch {
  double idle_seconds;  // 0 for the default.
  int jobs;
  bool detach;
  const char *starter;  // A folder that the server does not outlive. May be null.
};

// Replaces a server of another version. With `detach`, the caller returns once a server answers,
// and a forked server returns from here too when it has finished.
bool launch_server(const struct launch *launch, struct text *error);
// Returns once no server is left.
bool stop_server(struct text *error);

#endif  // HIPTEST_RUNNER_WARM_LAUNCH_H_
