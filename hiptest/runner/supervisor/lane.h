// The inside of a pool. A lane takes one job at a time through its stages, and keeps its worker
// warm in between.
#ifndef HIPTEST_RUNNER_SUPERVISOR_LANE_H_
#define HIPTEST_RUNNER_SUPERVISOR_LANE_H_

#include "hiptest/runner/supervisor/history.h"
#include "hiptest/runner/supervisor/slots.h"
#include "hiptest/runner/supervisor/supervisor.h"
#include "hiptest/runner/supervisor/worker.h"

enum lane_stage {
  LANE_FREE,
  LANE_YIELDING,   // Gives up its devices for Ctrl-Z, and starts its job again afterwards.
  LANE_CLAIMING,   // Waits for devices.
  LANE_PREPARING,  // Waits for a worker that suits the job.
  LANE_RUNNING,
  LANE_SETTLING,  // Waits for a worker that is leaving, as it still occupies the devices.
};

struct lane {
  struct pool *pool;
  struct lane *next;
  bool with_runtime;
  bool is_aside;  // Its worker serves one job, beside the warm ones.
  enum lane_stage stage;

  struct worker *worker;  // May be null.
  struct history history;

  struct job *job;  // Null once cancelled.
  struct claim claim;
  double stage_since;  // When it began to claim, or to run.
  struct attempt attempt;
};

struct queue {
  struct job *first, *last;
};

struct pool {
  struct supervisor *supervisor;
  struct pool *next;
  const struct setup *setup;
  struct words variables;
  int jobs;
  int cores;
  bool closing;
  bool said_waiting;

  struct queue host_queue, runtime_queue;
  struct queue aside_queue;  // Jobs that spend their time on starting a process of their own.
  uint64_t submissions;
  struct lane *lanes;

  enum { PROBE_NOT_STARTED, PROBE_RUNNING, PROBE_DONE, PROBE_FAILED } probe_state;
  struct job probe_job;
  struct probe probe;
  struct text probe_error;
  enum probe_failure probe_failure;
  struct slots slots;

  enum { OPENING_UNKNOWN, OPENING_DOUBTED, OPENING_RUNNING, OPENING_DONE } opening;
  struct job opening_job;
  struct text start_hangs[2];  // Of a worker without the runtime, and with it.
};

void lane_begin(struct lane *lane, struct job *job);
// Goes as far as it can without waiting. Returns whether anything changed.
bool lane_advance(struct lane *lane);
void lane_cancel(struct lane *lane);
// Whether it holds no device, and has no deadline running.
bool lane_can_pause(const struct lane *lane);

#endif  // HIPTEST_RUNNER_SUPERVISOR_LANE_H_
