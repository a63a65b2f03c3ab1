// Cold tests share no process. One that finds the runtime hanging as it starts leaves a notice
// beside the server's socket, which spares the next ones the wait. tools/bazel removes it.
#ifndef HIPTEST_RUNNER_WARM_HANG_NOTICE_H_
#define HIPTEST_RUNNER_WARM_HANG_NOTICE_H_

#include "hiptest/runner/suite/setup.h"

// If that fails, later tests merely wait for themselves.
void hang_notice_post(const struct setup *setup, const char *hang);
// Adds to `message` if a recent notice is about the same files and the same environment.
bool hang_notice_read(const struct setup *setup, struct text *message);

#endif  // HIPTEST_RUNNER_WARM_HANG_NOTICE_H_
