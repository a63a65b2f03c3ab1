#include "hiptest/runner/supervisor/placement.h"

#include <stdio.h>
#include <string.h>

#include "hiptest/runner/base/clock.h"

enum { QUIET_WAIT_SECONDS = 5 };

// Where a rerun failed, or where the lane's worker already has a context. Otherwise -1.
static int preferred_device(const struct lane *lane) {
  if (lane->job->reproduction.folder) return 0;  // Replays need the device of their recording.
  if (job_is_rerun(lane->job)) return lane->job->warm.device;
  return lane->history.devices ? lane->history.last_device : -1;
}

// Puts the preferred device first, and then the least used.
static void rank_devices(const struct lane *lane, int *order) {
  int crowd[HT_MAX_DEVICES] = {0};
  for (const struct lane *other = lane->pool->lanes; other; other = other->next) {
    if (other == lane) continue;
    if (other->claim.count) {
      crowd[other->claim.devices[0]]++;
    } else if (other->history.devices) {
      crowd[other->history.last_device]++;
    }
  }
  if (preferred_device(lane) >= 0) crowd[preferred_device(lane)] = -1;
  for (int device = 0; device < lane->pool->slots.device_count; device++) {
    int place = device;
    for (; place > 0 && crowd[order[place - 1]] > crowd[device]; place--) {
      order[place] = order[place - 1];
    }
    order[place] = device;
  }
}

static void mention_long_wait(const struct lane *lane) {
  struct pool *pool = lane->pool;
  if (pool->said_waiting || monotonic_seconds() < lane->stage_since + QUIET_WAIT_SECONDS) return;
  for (const struct lane *other = pool->lanes; other; other = other->next) {
    if (other != lane && other->claim.count) return;  // It only waits for its own pool.
  }
  pool->said_waiting = true;
  fprintf(stderr, "hiptest: waiting for a device that another process has locked in %s\n",
          pool->slots.folder_path);
}

bool claim_devices(struct lane *lane) {
  const struct job *job = lane->job;
  struct slots *slots = &lane->pool->slots;
  if (job->action != ACTION_RUN || !lane->with_runtime) return true;
  // With too few devices the job still runs, and the harness words the skip.
  const int needed = target_device_count(job->target);
  const int count = needed < slots->device_count ? needed : slots->device_count;
  int order[HT_MAX_DEVICES] = {0};
  rank_devices(lane, order);
  const bool claimed =
      target_wants_device_alone(job->target)
          ? slots_try_exclusive(slots, &lane->claim, count, order)
          : slots_try_shared(slots, &lane->claim, count, order, preferred_device(lane) >= 0);
  if (!claimed) mention_long_wait(lane);
  return claimed;
}

// Pools may number the same device differently.
static bool has_context_on_devices_of(const struct lane *other, const struct lane *lane) {
  const ht_environment *theirs = &other->pool->probe.environment;
  const ht_environment *ours = &lane->pool->probe.environment;
  for (int device = 0; device < theirs->device_count; device++) {
    for (int i = 0; i < lane->claim.count && (other->history.devices >> device & 1); i++) {
      const char *bus_id = ours->devices[lane->claim.devices[i]].bus_id;
      if (strcmp(theirs->devices[device].bus_id, bus_id) == 0) return true;
    }
  }
  return false;
}

bool clear_devices(const struct lane *lane) {
  bool clear = true;
  for (struct pool *pool = lane->pool->supervisor->pools; pool; pool = pool->next) {
    for (struct lane *other = pool->lanes; other; other = other->next) {
      if (other == lane || !other->worker || !has_context_on_devices_of(other, lane)) continue;
      clear = false;
      other->history.in_the_way = true;
      if (other->stage < LANE_RUNNING) worker_stop(other->worker);
    }
  }
  return clear;
}
