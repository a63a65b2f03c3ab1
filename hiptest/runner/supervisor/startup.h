// Notices a runtime that hangs as it starts, so that only one job waits for it.
#ifndef HIPTEST_RUNNER_SUPERVISOR_STARTUP_H_
#define HIPTEST_RUNNER_SUPERVISOR_STARTUP_H_

#include "hiptest/runner/supervisor/lane.h"

// The limit for a worker to load its libraries, and for a listing. Reads HIPTEST_START_TIMEOUT.
bool startup_seconds(const struct pool *pool, double *seconds, struct text *error);
// For a worker that was still loading when its time was up.
void startup_note_hang(struct pool *pool, bool with_runtime, const char *cause);
// Loading opens no device. So if the first scenario on one times out, the next job does nothing but
// open the devices.
void startup_note_attempt(struct pool *pool, const struct job *job, const struct attempt *attempt);
// Why no such worker is started any more, or null.
const char *startup_hang(const struct pool *pool, bool with_runtime);

#endif  // HIPTEST_RUNNER_SUPERVISOR_STARTUP_H_
