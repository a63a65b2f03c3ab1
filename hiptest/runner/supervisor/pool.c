#include "hiptest/runner/supervisor/pool.h"

#include <sched.h>
#include <signal.h>
#include <stdlib.h>
#include <unistd.h>

#include "hiptest/runner/base/clock.h"
#include "hiptest/runner/base/escape.h"
#include "hiptest/runner/base/interrupt.h"
#include "hiptest/runner/suite/architecture.h"
#include "hiptest/runner/supervisor/startup.h"
#include "hiptest/runner/supervisor/variables.h"

enum { DEFAULT_SLOTS = 8, MAX_LANES_ASIDE = 3 };

static int usable_cores(void) {
  cpu_set_t cores;
  if (sched_getaffinity(0, sizeof cores, &cores) != 0) return 1;
  return CPU_COUNT(&cores) < MAX_JOBS ? CPU_COUNT(&cores) : MAX_JOBS;
}

struct pool *pool_open(struct supervisor *supervisor, const struct setup *setup,
                       const struct words *variables, int jobs) {
  struct pool *pool = allocate(1, sizeof *pool);
  pool->supervisor = supervisor;
  pool->setup = setup;
  pool->jobs = jobs;
  pool->cores = usable_cores();
  signal(SIGCHLD, SIG_DFL);  // Were it ignored, exit statuses would be lost.
  catch_pauses();
  if (variables) {
    words_add_all(&pool->variables, variables);
  } else {
    variables_inherit(&pool->variables);
  }
  pool->next = supervisor->pools;
  supervisor->pools = pool;
  return pool;
}

void pool_share_cores(struct pool *pool, int pools) {
  pool->cores = (pool->cores + pools - 1) / pools;
}

// Then each worker has devices of its own, and only the cores are shared.
static bool devices_are_software(const struct pool *pool) {
  return setup_is_reference(pool->setup) || pool->setup->emulator.library;
}

static bool lanes_share_one_limit(const struct pool *pool) {
  return pool->jobs || devices_are_software(pool);
}

bool pool_can_set_aside(const struct pool *pool, const struct job *job) {
  return job_uses_runtime(job) && !lanes_share_one_limit(pool) &&
         !target_wants_device_alone(job->target);
}

static struct queue *queue_for(struct pool *pool, const struct job *job) {
  if (!job_uses_runtime(job)) return &pool->host_queue;
  const bool is_alone = job_has_tag(job, "fresh-process") || job_is_rerun(job);
  return is_alone && pool_can_set_aside(pool, job) ? &pool->aside_queue : &pool->runtime_queue;
}

void pool_submit(struct pool *pool, struct job *job) {
  struct queue *queue = queue_for(pool, job);
  job->next = NULL;
  job->sequence = pool->submissions++;
  *(queue->first ? &queue->last->next : &queue->first) = job;
  queue->last = job;
}

static struct job *dequeue(struct queue *queue) {
  struct job *job = queue->first;
  queue->first = job->next;
  return job;
}

static void withdraw(struct queue *queue, const struct job *job) {
  struct job **link = &queue->first;
  while (*link) {
    if (!job || *link == job) {
      job_forget_warm_failure(*link);
      *link = (*link)->next;
    } else {
      queue->last = *link;
      link = &(*link)->next;
    }
  }
}

void pool_cancel(struct pool *pool, const struct job *job) {
  withdraw(&pool->host_queue, job);
  withdraw(&pool->runtime_queue, job);
  withdraw(&pool->aside_queue, job);
  for (struct lane *lane = pool->lanes; lane; lane = lane->next) {
    if (!lane->job || (job && lane->job != job)) continue;
    if (lane->job == &pool->probe_job) pool->probe_state = PROBE_NOT_STARTED;
    if (lane->job == &pool->opening_job) pool->opening = OPENING_DONE;
    lane_cancel(lane);
  }
}

bool pool_peek(const struct pool *pool, const struct job *job, struct attempt *attempt) {
  const struct lane *lane = pool->lanes;
  while (lane && lane->job != job) lane = lane->next;
  const bool has_begun = lane && lane->stage >= LANE_RUNNING;
  if (has_begun) attempt->seconds = monotonic_seconds() - lane->stage_since;
  if (job_is_rerun(job)) {
    attempt->status = job->warm.status;
    attempt->device = job->warm.device;
    text_add(&attempt->message, "%s", job->warm.message.bytes);
  } else if (has_begun && status_is_failure(lane->attempt.status)) {
    attempt->status = lane->attempt.status;
    attempt->device = lane->attempt.device;
    text_add(&attempt->message, "%s", text_string(&lane->attempt.message));
  }
  return has_begun || job_is_rerun(job);
}

void pool_close(struct pool *pool) {
  pool_cancel(pool, NULL);
  pool->closing = true;
}

// Processes that share a GPU take turns on it, so a second one only adds its start-up.
static int lane_limit(const struct pool *pool, const struct queue *queue) {
  if (pool->jobs) return pool->jobs;
  if (queue == &pool->aside_queue) return MAX_LANES_ASIDE;
  const int devices = pool->probe.environment.device_count;
  if (queue == &pool->host_queue || devices_are_software(pool)) return pool->cores;
  return devices ? devices : 1;
}

// Returns null when the job has to wait. A lane whose worker is warm comes first.
static struct lane *find_free_lane(struct pool *pool, const struct queue *queue) {
  const bool with_runtime = queue != &pool->host_queue, is_aside = queue == &pool->aside_queue;
  struct lane *found = NULL;
  struct lane **end = &pool->lanes;
  int busy = 0;
  for (; *end; end = &(*end)->next) {
    struct lane *lane = *end;
    const bool same_kind = lane->with_runtime == with_runtime && lane->is_aside == is_aside;
    if (lane->stage != LANE_FREE) {
      busy += same_kind || lanes_share_one_limit(pool);
    } else if (same_kind && (!found || (!found->worker && lane->worker))) {
      found = lane;
    }
  }
  if (busy >= lane_limit(pool, queue)) return NULL;
  if (found) return found;
  *end = allocate(1, sizeof **end);
  (*end)->pool = pool;
  (*end)->with_runtime = with_runtime;
  (*end)->is_aside = is_aside;
  return *end;
}

void probe_tidy(struct probe *probe) {
  ht_environment *environment = &probe->environment;
  probe->runtime_path[sizeof probe->runtime_path - 1] = '\0';
  probe->emulator_path[sizeof probe->emulator_path - 1] = '\0';
  TIDY_FIELD(probe->lacking);
  TIDY_FIELD(environment->runtime_version);
  TIDY_FIELD(environment->driver_version);
  TIDY_FIELD(environment->error);
  if (environment->device_count < 1 || environment->device_count > HT_MAX_DEVICES) {
    environment->device_count = 0;
  }
  for (int i = 0; i < environment->device_count; i++) {
    TIDY_FIELD(environment->devices[i].name);
    TIDY_FIELD(environment->devices[i].architecture);
    TIDY_FIELD(environment->devices[i].bus_id);
  }
}

static bool accept_probe(struct pool *pool, struct text *error) {
  probe_tidy(&pool->probe);
  const ht_environment *environment = &pool->probe.environment;
  const bool emulated = probe_is_emulated(&pool->probe);
  if (!environment->device_count) {
    text_add(error, "backend %s has no device here: %s", pool->setup->backend,
             environment->error[0] ? environment->error : "the runtime reports none");
    if (emulated) text_add(error, ". The emulator is loaded, so check that it accepts its config");
    if (pool->probe.lacking[0]) text_add(error, ". " LACKING_ADVICE, pool->probe.lacking);
    pool->probe_failure = PROBE_NO_DEVICE;
    return false;
  }
  if (!check_code_for_devices(pool->setup, environment, error)) {
    pool->probe_failure = PROBE_NO_CODE;
    return false;
  }
  // These make up their bus ids, and a real GPU may have the same.
  const char *prefix = emulated ? "emulated-" : setup_is_reference(pool->setup) ? "reference-" : "";
  const bool by_cores = devices_are_software(pool) && pool->cores > DEFAULT_SLOTS;
  return slots_open(&pool->slots, environment, prefix, &pool->variables,
                    by_cores ? pool->cores : DEFAULT_SLOTS, error);
}

static void finish_probe(struct job *job, struct attempt *attempt) {
  struct pool *pool = job->owner;
  text_add(&pool->probe_error, "%s", text_string(&attempt->message));
  const bool usable = attempt->status == STATUS_PASS && accept_probe(pool, &pool->probe_error);
  pool->probe_state = usable ? PROBE_DONE : PROBE_FAILED;
}

// The worker that probes stays, and takes the first scenario.
static bool start_probe(struct pool *pool) {
  if (!pool->setup->runtime || !pool->setup->device_harness) {
    text_add(&pool->probe_error, "this build of backend %s has no runtime", pool->setup->backend);
    pool->probe_state = PROBE_FAILED;
    pool->probe_failure = PROBE_NO_RUNTIME;
    return true;
  }
  struct lane *lane = find_free_lane(pool, &pool->runtime_queue);
  if (!lane) return false;
  pool->probe_job = (struct job){.action = ACTION_PROBE, .finished = finish_probe, .owner = pool};
  pool->probe_state = PROBE_RUNNING;
  lane_begin(lane, &pool->probe_job);
  return true;
}

static bool dispatch(struct pool *pool, struct queue *queue) {
  struct lane *lane = queue->first ? find_free_lane(pool, queue) : NULL;
  if (lane) lane_begin(lane, dequeue(queue));
  return lane != NULL;
}

static bool start_opening(struct pool *pool) {
  struct lane *lane = find_free_lane(pool, &pool->runtime_queue);
  if (!lane) return false;
  pool->opening = OPENING_RUNNING;
  lane_begin(lane, &pool->opening_job);
  return true;
}

static bool dispatch_with_runtime(struct pool *pool, struct queue *queue) {
  if (!queue->first || pool->probe_state == PROBE_RUNNING) return false;
  if (pool->probe_state == PROBE_NOT_STARTED) return start_probe(pool);
  if (pool->opening == OPENING_DOUBTED) return start_opening(pool);
  if (pool->opening == OPENING_RUNNING) return false;
  const bool usable = pool->probe_state == PROBE_DONE;
  if (usable && queue->first->action != ACTION_PROBE) return dispatch(pool, queue);

  SCOPED_ATTEMPT attempt = {.status = usable ? STATUS_PASS : STATUS_NOT_RUN, .device = -1};
  text_add_printable(&attempt.message, text_string(&pool->probe_error), SIZE_MAX);
  struct job *job = dequeue(queue);
  job->finished(job, &attempt);
  return true;
}

static bool is_earlier(const struct job *job, const struct job *other) {
  return job && (!other || job->sequence < other->sequence);
}

static bool is_exclusive(const struct job *job) {
  return job && job->action == ACTION_RUN && target_wants_device_alone(job->target);
}

static bool follows_exclusive_job(const struct pool *pool, const struct job *job) {
  for (const struct lane *lane = pool->lanes; lane; lane = lane->next) {
    if (is_exclusive(lane->job) && is_earlier(lane->job, job)) return true;
  }
  for (const struct job *other = pool->runtime_queue.first; is_earlier(other, job);
       other = other->next) {
    if (is_exclusive(other)) return true;
  }
  return false;
}

// Queues that compete for lanes go by the order of submission. So do exclusive jobs and those set
// aside, since each of the first would else wait for one more process to start and end.
static bool dispatch_one(struct pool *pool) {
  const struct job *warm = pool->runtime_queue.first, *aside = pool->aside_queue.first;
  const bool warm_may_start = !(is_exclusive(warm) && is_earlier(aside, warm));
  const bool warm_leads = warm_may_start && is_earlier(warm, pool->host_queue.first);
  return (warm_leads && dispatch_with_runtime(pool, &pool->runtime_queue)) ||
         dispatch(pool, &pool->host_queue) ||
         (warm_may_start && dispatch_with_runtime(pool, &pool->runtime_queue)) ||
         (aside && !follows_exclusive_job(pool, aside) &&
          dispatch_with_runtime(pool, &pool->aside_queue));
}

bool pool_advance(struct pool *pool) {
  bool changed = false;
  for (struct lane *lane = pool->lanes; lane; lane = lane->next) changed |= lane_advance(lane);
  while (dispatch_one(pool)) changed = true;
  return changed;
}

const struct probe *pool_known_probe(const struct pool *pool) {
  return pool->probe_state == PROBE_DONE ? &pool->probe : NULL;
}

enum probe_failure pool_probe_failure(const struct pool *pool) {
  return pool->probe_failure;
}

bool pool_has_jobs(const struct pool *pool) {
  for (const struct lane *lane = pool->lanes; lane; lane = lane->next) {
    if (lane->stage != LANE_FREE) return true;
  }
  return pool->host_queue.first || pool->runtime_queue.first || pool->aside_queue.first;
}

bool pool_has_workers(const struct pool *pool) {
  for (const struct lane *lane = pool->lanes; lane; lane = lane->next) {
    if (lane->worker) return true;
  }
  return false;
}

void pool_free(struct pool *pool) {
  while (pool->lanes) {
    struct lane *lane = pool->lanes;
    pool->lanes = lane->next;
    free(lane);
  }
  slots_close(&pool->slots);
  words_free(&pool->variables);
  text_free(&pool->probe_error);
  for (size_t i = 0; i < COUNT_OF(pool->start_hangs); i++) text_free(&pool->start_hangs[i]);
  free(pool);
}
