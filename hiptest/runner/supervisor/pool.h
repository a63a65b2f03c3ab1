// What the supervisor's loop needs of a pool. The public functions are in supervisor.h.
#ifndef HIPTEST_RUNNER_SUPERVISOR_POOL_H_
#define HIPTEST_RUNNER_SUPERVISOR_POOL_H_

#include "hiptest/runner/supervisor/lane.h"

// Hands waiting jobs to lanes, and advances those. Returns whether anything changed.
bool pool_advance(struct pool *pool);
// Whether the job may run in a process that starts beside the warm ones.
bool pool_can_set_aside(const struct pool *pool, const struct job *job);
bool pool_has_workers(const struct pool *pool);
void pool_free(struct pool *pool);

#endif  // HIPTEST_RUNNER_SUPERVISOR_POOL_H_
