// Starts and stops the one server of a socket.
#ifndef HIPTEST_RUNNER_WARM_LAUNCH_H_
#define HIPTEST_RUNNER_WARM_LAUNCH_H_

#include "hiptest/runner/base/text.h"

// Replaces a server of another version. With `detach`, the caller returns once a server answers,
// and a forked server returns from here too when it has finished.
bool launch_server(double idle_seconds, int jobs, bool detach, struct text *error);
// Returns once no server is left.
bool stop_server(struct text *error);

#endif  // HIPTEST_RUNNER_WARM_LAUNCH_H_
