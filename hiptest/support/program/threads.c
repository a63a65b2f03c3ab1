// Runs each step on its own thread, as soon as the earlier steps that it conflicts with are issued.
#include <pthread.h>
#include <time.h>

#include "hiptest/support/program/machine.h"

typedef struct {
  machine *machines;
  int awaits[MAX_STEPS][THREADS];  // For each step, how many steps each thread must be past.
  int progress[THREADS];
  pthread_key_t in_step;  // Set while a thread is in a step, which a missing function can end.
  bool is_called_off;
  pthread_mutex_t lock;
  pthread_cond_t progressed;
} schedule;

// One bit for each buffer, each event, and the graphs, which the free of any of their buffers ends.
static unsigned touched_by(const step *it, unsigned *in_graph) {
  enum { ALL_GRAPHS = ((1 << GRAPHS) - 1) << (BUFFERS + EVENTS) };
  const unsigned graph = 1U << (BUFFERS + EVENTS + it->graph), dst = 1U << it->dst.buffer;
  const unsigned buffers = dst | (step_has_source(it) ? 1U << it->src.buffer : 0);
  if (it->is_node) in_graph[it->graph] |= buffers;
  if (it->is_node) return graph | buffers;
  if (it->kind >= STEP_LAUNCH) return graph | in_graph[it->graph];
  if (it->kind >= STEP_RECORD) return 1U << (BUFFERS + it->event);
  if (it->kind == STEP_FREE) return dst | ALL_GRAPHS;
  return it->kind == STEP_STALL || it->kind == STEP_TRIM ? 0 : buffers;
}

static void find_conflicts(schedule *plan, const program *source) {
  unsigned touched[MAX_STEPS], in_graph[GRAPHS] = {0};
  for (size_t i = 0; i < source->count; i++) {
    touched[i] = touched_by(&source->steps[i], in_graph);
    for (size_t k = 0; k < i; k++) {
      if (touched[k] & touched[i]) plan->awaits[i][source->steps[k].thread] = (int)k + 1;
    }
  }
}

static void call_off(void *shared) {
  schedule *plan = shared;
  pthread_mutex_lock(&plan->lock);
  plan->is_called_off = true;
  pthread_cond_broadcast(&plan->progressed);
  pthread_mutex_unlock(&plan->lock);
}

// Returns false if the program has failed or ended, on whichever thread.
static bool wait_for_turn(ht_test *t, schedule *plan, const int awaits[THREADS]) {
  const struct timespec deadline = {.tv_sec = time(NULL) + 1 + (time_t)ht_scale_time(t, 30)};
  int error = 0;
  pthread_mutex_lock(&plan->lock);
  for (int other = 0; other < THREADS; other++) {
    while (plan->progress[other] < awaits[other] && !plan->is_called_off && !error)
      error = pthread_cond_timedwait(&plan->progressed, &plan->lock, &deadline);
  }
  const bool goes_on = !plan->is_called_off;
  pthread_mutex_unlock(&plan->lock);
  if (error) ht_fail(HT_HERE, "a call on another thread has not returned");
  return goes_on;
}

static void run_thread(ht_test *t, size_t me, void *shared) {
  _Static_assert(THREADS == 3, "turn() takes a number for each thread");
  schedule *plan = shared;
  machine *m = &plan->machines[me];
  const program *source = m->world->source;
  for (size_t i = 0; i < source->count; i++) {
    if (source->steps[i].thread != (int)me) continue;
    const int *awaits = plan->awaits[i];
    if (!wait_for_turn(t, plan, awaits)) return;
    write_line(m, "if (me == %zu && turn(%d, %d, %d)) {", me, awaits[0], awaits[1], awaits[2]);
    pthread_setspecific(plan->in_step, plan);
    run_step(m, &source->steps[i]);
    pthread_setspecific(plan->in_step, NULL);
    // Even a failed step's block must be closed.
    const char first_of_problem = *m->log.problem;
    *m->log.problem = '\0';
    write_line(m, "past(me, %zu); }", i + 1);
    *m->log.problem = first_of_problem;
    pthread_mutex_lock(&plan->lock);
    hand_in_log(m);
    plan->is_called_off |= has_failed(m);
    plan->progress[me] = (int)i + 1;
    pthread_cond_broadcast(&plan->progressed);
    pthread_mutex_unlock(&plan->lock);
  }
}

void run_on_threads(ht_test *t, machine machines[THREADS]) {
  machine *m = machines;
  const program *source = m->world->source;
  transcript *out = m->world->out;
  // No step owns these, so they are made first.
  for (size_t i = 0; i < source->count; i++) open_stream(m, source->steps[i].stream);
  for (int i = 0; i < BUFFERS; i++) {
    if (source->homes[i] == IN_OWN_POOL) open_pool(m);
  }
  hand_in_log(m);
  schedule plan = {.machines = machines,
                   .lock = PTHREAD_MUTEX_INITIALIZER,
                   .progressed = PTHREAD_COND_INITIALIZER};
  if (has_failed(m)) return;
  find_conflicts(&plan, source);
  if (pthread_key_create(&plan.in_step, call_off)) ht_fail(HT_HERE, "no thread key is left");
  out->threads_begin = out->length;
  ht_threads(t, THREADS, run_thread, &plan);
  pthread_key_delete(plan.in_step);
  out->threads_end = out->length;
}
