// What the supervisor's loop needs of a pool. The public functions are in supervisor.h.
#ifndef HIPTEST_RUNNER_SUPERVISOR_POOL_H_
#define HIPTEST_RUNNER_SUPERVISOR_POOL_H_

#include "hiptest/runner/supervisor/lane.h"

// Hands waiting jobs to lanes, and advances those. Returns whether anything changed.
bool pool_advance(struct pool *pool);
// Where the lane's job can go aside, it does, and another lane takes over its worker.
void pool_set_aside(struct lane *lane);
bool pool_has_workers(const struct pool *pool);
void pool_free(struct pool *pool);

#endif  // HIPTEST_RUNNER_SUPERVISOR_POOL_H_
