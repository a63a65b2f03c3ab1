#include "hiptest/reference/launch/grid.h"

#include <semaphore.h>
#include <stdlib.h>

#include "hiptest/reference/core/support.h"

// Blocks are dealt out in a fixed order, and helpers share no lock. So ThreadSanitizer sees a race
// between neighbouring blocks however the host schedules them.
typedef struct {
  pthread_t thread;
  unsigned unit;
  const kernel_launch *launch;  // Null tells it to end.
  sem_t start;
  sem_t done;
} helper;

static _Thread_local helper *helpers[COMPUTE_UNITS];

static void wait_for(sem_t *semaphore) {
  while (sem_wait(semaphore) != 0) continue;
}

static void run_share(const kernel_launch *launch, unsigned unit) {
  for (uint64_t block = unit; block < block_count(launch); block += COMPUTE_UNITS) {
    block_run(launch, block);
  }
}

static void *run_helper(void *argument) {
  helper *self = argument;
  for (wait_for(&self->start); self->launch; wait_for(&self->start)) {
    run_share(self->launch, self->unit);
    sem_post(&self->done);
  }
  block_release_thread();
  return NULL;
}

static helper *new_helper(unsigned unit) {
  helper *created = new_zeroed(sizeof *created);
  created->unit = unit;
  sem_init(&created->start, 0, 0);
  sem_init(&created->done, 0, 0);
  created->thread = start_thread(run_helper, created);
  return created;
}

static void run_on_units(const kernel_launch *launch) {
  unsigned units = block_count(launch) < COMPUTE_UNITS ? block_count(launch) : COMPUTE_UNITS;
  for (unsigned unit = 1; unit < units; unit++) {
    if (!helpers[unit]) helpers[unit] = new_helper(unit);
    helpers[unit]->launch = launch;
    sem_post(&helpers[unit]->start);
  }
  run_share(launch, 0);
  for (unsigned unit = 1; unit < units; unit++) wait_for(&helpers[unit]->done);
}

void grid_run(const kernel_launch *launch) {
  grid_barrier barrier = {0};
  kernel_launch running = *launch;
  running.barrier = &barrier;
  run_on_units(&running);
}

void grid_release_thread(void) {
  for (unsigned unit = 1; unit < COMPUTE_UNITS && helpers[unit]; unit++) {
    helpers[unit]->launch = NULL;
    sem_post(&helpers[unit]->start);
    pthread_join(helpers[unit]->thread, NULL);
    sem_destroy(&helpers[unit]->start);
    sem_destroy(&helpers[unit]->done);
    free(helpers[unit]);
    helpers[unit] = NULL;
  }
  block_release_thread();
}
