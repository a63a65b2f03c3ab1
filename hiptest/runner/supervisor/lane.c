#include "hiptest/runner/supervisor/lane.h"

#include <string.h>

#include "hiptest/runner/base/clock.h"
#include "hiptest/runner/base/escape.h"
#include "hiptest/runner/base/interrupt.h"
#include "hiptest/runner/supervisor/placement.h"
#include "hiptest/runner/supervisor/pool.h"
#include "hiptest/runner/supervisor/startup.h"

// How long past the supervisor's deadline a killed worker may take to go.
static const double grace_seconds = 0.4;

static bool needs_own_process(const struct job *job) {
  return job->isolate || job_has_tag(job, "fresh-process");
}

static void forget_worker(struct lane *lane) {
  worker_free(lane->worker);
  lane->worker = NULL;
  history_clear(&lane->history);
}

static void add_worker_output(struct worker *worker, struct text *text) {
  SCOPED_TEXT output = {0};
  worker_take_output(worker, &output);
  if (output.length) text_add(text, "\nIt printed:\n%s", output.bytes);
}

// No job can be blamed for a worker that ends badly between jobs, but it must not go unseen.
static bool clear_away_worker(struct lane *lane) {
  struct worker *worker = lane->worker;
  if (!worker || worker->state != WORKER_GONE) return false;
  if (worker_ended_badly(worker)) {
    struct text incident = {0};
    text_add(&incident, "between scenarios, a worker ");
    worker_describe_end(worker, &incident);
    if (lane->history.job_count) text_add(&incident, ". It had run:");
    history_describe(&lane->history, lane->history.job_count, &incident);
    add_worker_output(worker, &incident);
    words_adopt(&lane->pool->supervisor->incidents, text_take(&incident));
  }
  forget_worker(lane);
  return true;
}

void lane_begin(struct lane *lane, struct job *job) {
  lane->job = job;
  lane->stage = LANE_CLAIMING;
  lane->stage_since = monotonic_seconds();
  attempt_free(&lane->attempt);
}

void lane_cancel(struct lane *lane) {
  if (lane->worker && (lane->stage == LANE_RUNNING || lane->worker->state == WORKER_LOADING)) {
    worker_kill(lane->worker);
  }
  job_forget_warm_failure(lane->job);
  lane->job = NULL;
  lane->stage = LANE_SETTLING;
}

static bool claim(struct lane *lane) {
  if (!claim_devices(lane)) return clear_away_worker(lane);
  lane->stage = LANE_PREPARING;
  return true;
}

static bool give_up(struct lane *lane, const char *cause) {
  lane->attempt.status = STATUS_NOT_RUN;
  text_add_printable(&lane->attempt.message, cause, SIZE_MAX);
  if (lane->worker && !lane->history.job_count) {
    add_worker_output(lane->worker, &lane->attempt.message);
    worker_kill(lane->worker);
  }
  lane->stage = LANE_SETTLING;
  return true;
}

static bool failed_to_load(const struct lane *lane, struct text *cause) {
  const struct worker *worker = lane->worker;
  if (worker->state == WORKER_GONE && !worker->loaded && worker->end != END_KILLED) {
    text_add(cause, "while it loaded the %s, the worker ",
             lane->with_runtime ? "runtime" : "harness");
    worker_describe_end(worker, cause);
    return true;
  }
  const struct channel_reply *reply = &worker->channel->reply;
  if (worker->state != WORKER_IDLE || lane->history.job_count || !reply->error[0]) return false;
  text_add_printable(cause, reply->error, sizeof reply->error);
  return true;
}

static void start_job(struct lane *lane, double listing_timeout) {
  const struct job *job = lane->job;
  struct channel_request *request = &lane->worker->channel->request;
  request->device_count = lane->claim.count;
  memcpy(request->devices, lane->claim.devices, sizeof request->devices);
  history_record(&lane->history, job, &lane->claim);
  lane->stage_since = monotonic_seconds();
  lane->attempt.device = lane->claim.count ? lane->claim.devices[0] : -1;
  worker_send(lane->worker, job->action == ACTION_RUN ? job->timeout : listing_timeout);
  lane->stage = LANE_RUNNING;
}

// Stops a worker that must not get this job.
static bool replace_unsuitable_worker(struct lane *lane) {
  const bool wants_fresh = needs_own_process(lane->job) || job_is_rerun(lane->job);
  if (history_has_other_copy(&lane->history, lane->job)) {
    worker_kill(lane->worker);  // Its old copy may be overwritten, and then exiting would crash.
  } else if (lane->history.in_the_way || (wants_fresh && lane->history.job_count)) {
    worker_stop(lane->worker);
  }
  return lane->worker->state != WORKER_IDLE;
}

static bool prepare(struct lane *lane) {
  struct pool *pool = lane->pool;
  SCOPED_TEXT cause = {0};
  double start_seconds;
  if (!startup_seconds(pool, &start_seconds, &cause)) return give_up(lane, text_string(&cause));
  if (!lane->worker) {
    const char *hang = startup_hang(pool, lane->with_runtime);
    if (hang) return give_up(lane, hang);
    lane->worker =
        worker_start(pool->setup, &pool->variables, lane->with_runtime, start_seconds, &cause);
    return lane->worker || give_up(lane, text_string(&cause));
  }
  if (failed_to_load(lane, &cause)) {
    if (lane->job == &pool->probe_job)
      pool->probe_failure = lane->worker->loaded ? PROBE_NO_RUNTIME : PROBE_BROKEN_RUNTIME;
    give_up(lane, text_string(&cause));
    if (lane->worker->end == END_TIMED_OUT) {
      startup_note_hang(pool, lane->with_runtime, text_string(&lane->attempt.message));
    }
    if (lane->worker->state == WORKER_GONE) forget_worker(lane);
    return true;
  }
  if (lane->worker->state != WORKER_IDLE) return clear_away_worker(lane);
  if (replace_unsuitable_worker(lane)) return true;
  if (job_has_tag(lane->job, "exclusive-device") && !clear_devices(lane)) return false;

  struct channel *channel = lane->worker->channel;
  if (lane->job->action == ACTION_PROBE) {
    pool->probe.environment = channel->reply.environment;
    memcpy(pool->probe.runtime_path, channel->reply.runtime_path, sizeof pool->probe.runtime_path);
    memcpy(pool->probe.emulator_path, channel->reply.emulator_path,
           sizeof pool->probe.emulator_path);
    memcpy(pool->probe.lacking, channel->reply.lacking, sizeof pool->probe.lacking);
    lane->attempt.status = STATUS_PASS;
    lane->stage = LANE_SETTLING;
  } else if (job_write_request(lane->job, &channel->request, &cause)) {
    start_job(lane, start_seconds);
  } else {
    give_up(lane, text_string(&cause));
  }
  return true;
}

static void record_death(struct lane *lane) {
  struct attempt *attempt = &lane->attempt;
  const bool timed_out = lane->worker->end == END_TIMED_OUT;
  attempt->status = timed_out ? STATUS_TIMEOUT : STATUS_CRASH;
  attempt->seconds = monotonic_seconds() - lane->stage_since;
  if (timed_out && lane->job->action == ACTION_RUN) {
    text_add(&attempt->message, "no verdict within %g s: ", lane->job->timeout);
  }
  text_add(&attempt->message, "the process ");
  worker_describe_end(lane->worker, &attempt->message);
  // Only a scenario's calls are traced.
  if (lane->job->action != ACTION_RUN) return;
  worker_describe_last_call(lane->worker, &attempt->message, &attempt->calls);
  attempt_read_blame(attempt, &lane->worker->channel->trace.last_words);
  struct blame *blame = &attempt->blame;
  if (!blame->call.length) text_add(&blame->call, "%s", text_string(&attempt->calls));
  text_truncate(&blame->symptom, 0);
  text_add(&blame->symptom, "%s", status_name(attempt->status));
}

static void record_reply(struct lane *lane) {
  const struct channel_reply *reply = &lane->worker->channel->reply;
  attempt_read_reply(&lane->attempt, lane->job->action, reply);
  const bool reusable = reply->error[0] ? lane->job->action == ACTION_RUN : reply->outcome.reusable;
  if (!reusable) {
    worker_kill(lane->worker);  // An orderly exit can hang on a broken context.
  } else if (needs_own_process(lane->job) || lane->is_aside) {
    worker_stop(lane->worker);
  }
}

static bool await_reply(struct lane *lane) {
  const enum worker_state state = lane->worker->state;
  if (state == WORKER_BUSY || state == WORKER_ENDING) return false;
  if (state == WORKER_GONE) {
    record_death(lane);
  } else {
    record_reply(lane);
  }
  worker_take_output(lane->worker, &lane->attempt.output);
  lane->stage = LANE_SETTLING;
  return true;
}

// A process that served one scenario answers for its exit too: that is when leaks are reported.
static void record_exit(struct lane *lane) {
  struct attempt *attempt = &lane->attempt;
  worker_take_output(lane->worker, &attempt->output);
  if (!worker_ended_badly(lane->worker) || status_is_failure(attempt->status)) return;
  attempt->status = STATUS_CRASH;
  text_truncate(&attempt->message, 0);
  text_add(&attempt->message, "the scenario finished, but then its process ");
  worker_describe_end(lane->worker, &attempt->message);
}

static bool should_rerun_alone(const struct lane *lane) {
  return lane->job && lane->job->rerun_alone && status_is_failure(lane->attempt.status) &&
         lane->history.job_count > 1 && !job_is_rerun(lane->job);
}

static void remember_warm_failure(struct lane *lane) {
  struct warm_failure *warm = &lane->job->warm;
  struct text *failure = &warm->message;
  text_add(failure, "%s\n", text_string(&lane->attempt.message));
  text_add(failure, "That was a %s in a process that had run, in this order:",
           lane->attempt.status == STATUS_FAIL ? "failure" : status_name(lane->attempt.status));
  history_describe(&lane->history, lane->history.job_count - 1, failure);
  warm->status = lane->attempt.status;
  warm->device = lane->attempt.device;
  warm->blame = lane->attempt.blame;
  lane->attempt.blame = (struct blame){0};
  text_add(&warm->output, "%s", text_string(&lane->attempt.output));
  attempt_free(&lane->attempt);
}

// The same failure again is the scenario's own, and is reported as a cold run would report it.
static void merge_warm_failure(struct warm_failure *warm, struct attempt *attempt) {
  if (attempt->status == warm->status) return;
  if (status_is_failure(attempt->status)) {
    text_add(&warm->message, "\nRerun alone, it went wrong in another way, as %s: %s",
             status_name(attempt->status), text_string(&attempt->message));
    attempt->status = STATUS_FLAKY;
  } else if (attempt->status == STATUS_NOT_RUN) {
    text_add(&warm->message, "\nIt could not be rerun alone: %s", text_string(&attempt->message));
  } else {
    text_add(&warm->message, "\nRerun alone in a fresh process, it %s.",
             attempt->status == STATUS_PASS ? "passed" : "was skipped");
    attempt->status = STATUS_FLAKY;
  }
  text_truncate(&attempt->message, 0);
  text_add(&attempt->message, "%s", warm->message.bytes);
  text_truncate(&attempt->output, 0);
  text_add(&attempt->output, "%s", text_string(&warm->output));
  const struct blame alone = attempt->blame;
  attempt->blame = warm->blame;
  warm->blame = alone;
}

static struct job *let_go_of_job(struct lane *lane) {
  slots_release(&lane->pool->slots, &lane->claim);
  struct job *job = lane->job;
  lane->job = NULL;
  lane->stage = LANE_FREE;
  return job;
}

static void finish_job(struct lane *lane) {
  struct job *job = let_go_of_job(lane);
  if (job) {
    if (job_is_rerun(job)) merge_warm_failure(&job->warm, &lane->attempt);
    job_forget_warm_failure(job);
    startup_note_attempt(lane->pool, job, &lane->attempt);
    job->finished(job, &lane->attempt);
  }
  attempt_free(&lane->attempt);
}

static bool settle(struct lane *lane) {
  if (lane->worker && lane->worker->state == WORKER_ENDING) return false;
  const bool gone = lane->worker && lane->worker->state == WORKER_GONE;
  if (gone && lane->job) record_exit(lane);
  const bool rerun = should_rerun_alone(lane);
  const bool is_foretold = rerun && lane->job->should_fail && lane->attempt.status == STATUS_FAIL;
  if (rerun) remember_warm_failure(lane);
  if (gone && lane->job) forget_worker(lane);
  if (is_foretold && pool_can_set_aside(lane->pool, lane->job)) {
    pool_submit(lane->pool, let_go_of_job(lane));
  } else if (rerun) {
    lane->stage = LANE_PREPARING;
  } else {
    finish_job(lane);
  }
  return true;
}

static bool rest(struct lane *lane) {
  const bool unwanted = lane->history.in_the_way || lane->pool->closing;
  if (lane->worker && unwanted && lane->worker->state < WORKER_ENDING) {
    worker_stop(lane->worker);
    return true;
  }
  return clear_away_worker(lane);
}

// The slots are free only once the worker is off the devices.
static bool yield(struct lane *lane) {
  if (lane->worker && lane->worker->state == WORKER_ENDING) return false;
  clear_away_worker(lane);
  slots_release(&lane->pool->slots, &lane->claim);
  if (pause_is_requested()) return false;
  lane_begin(lane, lane->job);
  return true;
}

static void heed_deadline(struct lane *lane) {
  const struct supervisor *supervisor = lane->pool->supervisor;
  struct worker *worker = lane->worker;
  if (lane->job || !worker || worker->state != WORKER_ENDING || !supervisor_is_overdue(supervisor))
    return;
  if (worker->end == END_STOPPED) worker_kill(worker);
  if (monotonic_seconds() > supervisor->deadline + grace_seconds) worker_leave_behind(worker);
}

static void heed_signals(struct lane *lane) {
  struct worker *worker = lane->worker;
  // Who pressed Ctrl-C does not want to wait for an orderly exit. A job whose verdict depends on
  // that exit is cancelled first.
  if (was_interrupted() && !lane->job && worker && worker->end == END_STOPPED) worker_kill(worker);
  if (!pause_is_requested()) return;
  const bool is_working =
      worker && (worker->state == WORKER_BUSY || worker->state == WORKER_LOADING);
  if (is_working) worker_kill(worker);
  if (lane->stage == LANE_CLAIMING || lane->stage == LANE_PREPARING ||
      (lane->stage == LANE_RUNNING && is_working)) {
    lane->stage = LANE_YIELDING;
  }
}

bool lane_can_pause(const struct lane *lane) {
  return lane->stage == LANE_FREE ||
         (lane->stage == LANE_YIELDING && !(lane->worker && lane->worker->state != WORKER_IDLE));
}

bool lane_advance(struct lane *lane) {
  static bool (*const steps[])(struct lane *) = {
      [LANE_FREE] = rest,         [LANE_YIELDING] = yield,      [LANE_CLAIMING] = claim,
      [LANE_PREPARING] = prepare, [LANE_RUNNING] = await_reply, [LANE_SETTLING] = settle,
  };
  for (bool changed = false;; changed = true) {
    heed_signals(lane);
    heed_deadline(lane);
    if (!steps[lane->stage](lane)) return changed;
  }
}
