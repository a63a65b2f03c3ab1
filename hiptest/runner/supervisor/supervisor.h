// Runs jobs on worker processes, so that a crash or a hang costs one job. The runner, a cold
// cc_test and the warm server all use this. It has one thread, and works inside `supervisor_step`.
#ifndef HIPTEST_RUNNER_SUPERVISOR_SUPERVISOR_H_
#define HIPTEST_RUNNER_SUPERVISOR_SUPERVISOR_H_

#include <poll.h>

#include "hiptest/runner/suite/setup.h"
#include "hiptest/runner/supervisor/job.h"

#define SCOPED_SUPERVISOR SCOPED(supervisor_free) struct supervisor

enum { MAX_JOBS = 256 };

// Zeroed, it is ready for use.
struct supervisor {
  struct pool *pools;
  struct words incidents;  // Workers that ended badly between jobs.
  double deadline;         // Unless 0: from this monotonic time on, nothing waits for a worker.
  struct pollfd *entries;
  size_t entry_capacity;
};

// What a worker found when it brought up the runtime.
struct probe {
  ht_environment environment;
  char runtime_path[CHANNEL_FIELD_SIZE];
  char emulator_path[CHANNEL_FIELD_SIZE];
  char lacking[CHANNEL_FIELD_SIZE];  // The harness's functions that the runtime does not export.
};

#define LACKING_ADVICE \
  "The runtime lacks %s. The harness itself calls these, so export them first, with C linkage"

enum probe_failure {
  PROBE_OTHER_FAILURE,
  PROBE_NO_RUNTIME,      // It does not load.
  PROBE_BROKEN_RUNTIME,  // It crashes or hangs as it starts.
  PROBE_NO_DEVICE,
  PROBE_NO_CODE,  // The build has none for a device.
};

static inline bool probe_is_emulated(const struct probe *probe) {
  return probe->emulator_path[0];
}

// For one that another process wrote. A count of devices that is out of range becomes 0.
void probe_tidy(struct probe *probe);

// A pool is the workers of one setup, which must live until it is closed. `variables` is their
// environment, or null for this process's. With `jobs` 0, each GPU gets one worker, and other work
// one per core. Targets tagged fresh-process then run beside the GPU's worker, which stays warm.
struct pool *pool_open(struct supervisor *supervisor, const struct setup *setup,
                       const struct words *variables, int jobs);
// For one of several pools that work at once.
void pool_share_cores(struct pool *pool, int pools);
// Jobs of one kind start in the order of submission. Each must live until it finishes or is
// cancelled.
void pool_submit(struct pool *pool, struct job *job);
// Ends a job without calling its `finished`. Null stands for every job.
void pool_cancel(struct pool *pool, const struct job *job);
// Whether a job that has not finished has begun to run. If so, the attempt gets the seconds since
// then, and the failure that it has already shown, if any.
bool pool_peek(const struct pool *pool, const struct job *job, struct attempt *attempt);
// Steps until the job is done. An interrupt or the deadline gives not-run.
void pool_run(struct pool *pool, struct job *job, struct attempt *attempt);
// Brings up the runtime. Returns null when that fails, or shows no device or one that the build has
// no code for.
const struct probe *pool_probe(struct pool *pool, struct text *error);
enum probe_failure pool_probe_failure(const struct pool *pool);
// Takes what came of ACTION_PROBE_RTC. A failure leaves the version unknown, and the scenarios that
// need hiprtc then show the cause.
void note_rtc_version(struct setup *setup, const struct attempt *probe);
// Null until a job has brought up the runtime.
const struct probe *pool_known_probe(const struct pool *pool);
// Says how a worker hung as it started, or is null. Later jobs that need such a worker are not-run.
const char *pool_start_hang(const struct pool *pool);
bool pool_has_jobs(const struct pool *pool);
// Cancels its jobs and stops its workers. Later steps reap them, and then free the pool.
void pool_close(struct pool *pool);

// Does what can be done, waiting at most `max_wait` seconds for a worker or one of `others`.
void supervisor_step(struct supervisor *supervisor, double max_wait, struct pollfd *others,
                     size_t other_count);
bool supervisor_is_overdue(const struct supervisor *supervisor);
// Cancels every job of every pool.
void supervisor_cancel(struct supervisor *supervisor);
// Closes every pool, and returns when no worker is left.
void supervisor_finish(struct supervisor *supervisor);
void supervisor_free(struct supervisor *supervisor);

#endif  // HIPTEST_RUNNER_SUPERVISOR_SUPERVISOR_H_
