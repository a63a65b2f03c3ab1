#include "hiptest/runner/supervisor/supervisor.h"

#include <stdlib.h>
#include <string.h>

#include "hiptest/runner/base/clock.h"
#include "hiptest/runner/base/interrupt.h"
#include "hiptest/runner/supervisor/pool.h"

static const double claim_interval = 0.002;
static const double interrupt_interval = 0.1;

static double shorter(double a, double b) {
  return a < b ? a : b;
}

static bool advance_pools(struct supervisor *supervisor) {
  bool changed = false;
  for (struct pool **link = &supervisor->pools; *link;) {
    struct pool *pool = *link;
    changed |= pool_advance(pool);
    if (pool->closing && !pool_has_workers(pool) && !pool_has_jobs(pool)) {
      *link = pool->next;
      pool_free(pool);
      changed = true;
    } else {
      link = &pool->next;
    }
  }
  return changed;
}

static bool settle_pools(struct supervisor *supervisor) {
  bool changed = false;
  while (advance_pools(supervisor)) changed = true;
  return changed;
}

static struct pollfd *reserve_entries(struct supervisor *supervisor, size_t used, size_t more) {
  if (used + more >= supervisor->entry_capacity) {
    supervisor->entry_capacity = 2 * (used + more) + 1;
    supervisor->entries = must_have(
        reallocarray(supervisor->entries, supervisor->entry_capacity, sizeof(struct pollfd)));
  }
  return supervisor->entries + used;
}

// Adds each worker's entries after the first `count`, and returns the new count.
static size_t watch_lanes(struct supervisor *supervisor, size_t count, double *wait) {
  for (const struct pool *pool = supervisor->pools; pool; pool = pool->next) {
    for (const struct lane *lane = pool->lanes; lane; lane = lane->next) {
      if (lane->stage == LANE_CLAIMING) *wait = shorter(*wait, claim_interval);
      if (!lane->worker) continue;
      struct pollfd *entries = reserve_entries(supervisor, count, WORKER_POLL_COUNT);
      *wait = shorter(*wait, worker_watch(lane->worker, entries));
      count += WORKER_POLL_COUNT;
    }
  }
  return count;
}

static void update_workers(const struct supervisor *supervisor, const struct pollfd *entries) {
  for (const struct pool *pool = supervisor->pools; pool; pool = pool->next) {
    for (const struct lane *lane = pool->lanes; lane; lane = lane->next) {
      if (!lane->worker) continue;
      worker_update(lane->worker, entries);
      entries += WORKER_POLL_COUNT;
    }
  }
}

static bool lanes_can_pause(const struct supervisor *supervisor) {
  for (const struct pool *pool = supervisor->pools; pool; pool = pool->next) {
    for (const struct lane *lane = pool->lanes; lane; lane = lane->next) {
      if (!lane_can_pause(lane)) return false;
    }
  }
  return true;
}

bool supervisor_is_overdue(const struct supervisor *supervisor) {
  return supervisor->deadline > 0 && monotonic_seconds() >= supervisor->deadline;
}

void supervisor_step(struct supervisor *supervisor, double max_wait, struct pollfd *others,
                     size_t other_count) {
  // A job may finish here, and the caller must see that before anyone waits.
  double wait = settle_pools(supervisor) ? 0 : max_wait;
  const double left = supervisor->deadline - monotonic_seconds();
  if (left > 0) wait = shorter(wait, left);
  reserve_entries(supervisor, 0, other_count);
  if (other_count) memcpy(supervisor->entries, others, other_count * sizeof *others);
  const size_t count = watch_lanes(supervisor, other_count, &wait);
  for (size_t i = 0; i < count; i++) supervisor->entries[i].revents = 0;
  poll(supervisor->entries, count, wait > 0 ? (int)(wait * 1000 + 0.999) : 0);
  if (other_count) memcpy(others, supervisor->entries, other_count * sizeof *others);
  update_workers(supervisor, supervisor->entries + other_count);
  settle_pools(supervisor);
  if (pause_is_requested() && lanes_can_pause(supervisor)) take_pause();
}

struct awaited {
  struct attempt *attempt;
  bool done;
};

static void hand_over(struct job *job, struct attempt *attempt) {
  struct awaited *awaited = job->owner;
  attempt_move(awaited->attempt, attempt);
  awaited->done = true;
}

void pool_run(struct pool *pool, struct job *job, struct attempt *attempt) {
  struct awaited awaited = {.attempt = attempt};
  job->finished = hand_over;
  job->owner = &awaited;
  pool_submit(pool, job);
  while (!awaited.done && !was_interrupted() && !supervisor_is_overdue(pool->supervisor)) {
    supervisor_step(pool->supervisor, interrupt_interval, NULL, 0);
  }
  job->owner = NULL;
  if (awaited.done) return;
  pool_cancel(pool, job);
  attempt_free(attempt);
  text_add(&attempt->message, "%s",
           was_interrupted() ? "interrupted" : "the budget ran out before a worker was ready");
}

const struct probe *pool_probe(struct pool *pool, struct text *error) {
  struct job job = {.action = ACTION_PROBE};
  SCOPED_ATTEMPT attempt = {0};
  pool_run(pool, &job, &attempt);
  text_add(error, "%s", text_string(&attempt.message));
  return attempt.status == STATUS_PASS ? &pool->probe : NULL;
}

void note_rtc_version(struct setup *setup, const struct attempt *probe) {
  free(setup->rtc_version);
  setup->rtc_version = probe->status == STATUS_PASS ? copy_string(probe->message.bytes) : NULL;
}

void supervisor_cancel(struct supervisor *supervisor) {
  for (struct pool *pool = supervisor->pools; pool; pool = pool->next) pool_cancel(pool, NULL);
}

void supervisor_finish(struct supervisor *supervisor) {
  for (struct pool *pool = supervisor->pools; pool; pool = pool->next) pool_close(pool);
  while (supervisor->pools) supervisor_step(supervisor, interrupt_interval, NULL, 0);
}

void supervisor_free(struct supervisor *supervisor) {
  supervisor_finish(supervisor);
  words_free(&supervisor->incidents);
  free(supervisor->entries);
  *supervisor = (struct supervisor){0};
}
