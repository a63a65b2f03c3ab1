#include <stdlib.h>
#include <unistd.h>

#include "hiptest/support/program/machine.h"

static void stall(void *microseconds) {
  usleep(*(const unsigned *)microseconds);
}

void run_step(machine *m, const step *it) {
  world *w = m->world;
  const int on = it->is_sync ? 0 : it->stream;
  if (it->is_node) {
    add_node(m, it);
  } else if (step_is_work(it)) {
    acquire(m, it, on);
    issue(m, it, on);
    apply_to_model(m, it);
  } else if (it->kind == STEP_STALL) {
    open_stream(m, on);
    CALL(hipLaunchHostFunc(w->s[on], stall, &w->stall_microseconds),
         "hipLaunchHostFunc(s[%d], stall, NULL)", on);
  } else if (it->kind == STEP_CHECK) {
    check_buffer(m, it->dst.buffer);
  } else if (it->kind == STEP_FREE) {
    free_buffer(m, it->dst.buffer, on);
  } else if (it->kind == STEP_TRIM) {
    if (w->pool) PLAIN_CALL(hipMemPoolTrimTo(w->pool, 0), "hipMemPoolTrimTo(pool, 0)");
  } else if (it->kind < STEP_LAUNCH) {
    run_event_step(m, it);
  } else {
    run_graph_step(m, it);
  }
}

static void run_on_this_thread(machine *m) {
  const program *source = m->world->source;
  for (size_t i = 0; i < source->count && !has_failed(m);) {
    const step *it = &source->steps[i++];
    if (it->launches) {
      while (i < source->count && source->steps[i].launches) i++;
      run_as_capture(m, it, &source->steps[i] - it);
    } else {
      run_step(m, it);
    }
  }
  hand_in_log(m);
}

static void forget_buffers(void *of_world) {
  world *w = of_world;
  for (int i = 0; i < BUFFERS; i++) {
    ht_extent_remove(&w->extents[i]);
    free(w->model[i]);
    w->model[i] = NULL;
  }
}

world *program_world(ht_test *t) {
  world *w = ht_alloc(t, 1, sizeof *w);
  ht_defer(t, forget_buffers, w);
  return w;
}

// After a failure the statuses say nothing new.
static void clean_up(world *w, const machine machines[THREADS]) {
  hipGraph_t graph = NULL;
  if (machines->is_capturing) (void)hipStreamEndCapture(w->s[ORIGIN], &graph);
  if (graph) (void)hipGraphDestroy(graph);
  (void)hipDeviceSynchronize();
  for (const machine *m = machines; m < machines + THREADS; m++) {
    for (size_t i = 0; i < m->retired_count; i++) (void)hipGraphExecDestroy(m->retired[i]);
    if (m->event) (void)hipEventDestroy(m->event);
  }
  for (int i = 0; i < GRAPHS; i++) {
    if (w->graphs[i].executable) (void)hipGraphExecDestroy(w->graphs[i].executable);
    if (w->graphs[i].graph) (void)hipGraphDestroy(w->graphs[i].graph);
  }
  for (int i = 0; i < BUFFERS; i++) {
    if (w->b[i]) (void)release_buffer(w, i, 0);
  }
  forget_buffers(w);
  (void)hipStreamSynchronize(NULL);  // No block may outlive its pool.
  if (w->pool) (void)hipMemPoolDestroy(w->pool);
  for (int i = 0; i < ALL_STREAMS; i++) {
    if (w->s[i]) (void)hipStreamDestroy(w->s[i]);
  }
  for (int i = 0; i < EVENTS; i++) {
    if (w->e[i]) (void)hipEventDestroy(w->e[i]);
  }
}

static bool has_threads(const program *source) {
  for (size_t i = 0; i < source->count; i++) {
    if (source->steps[i].thread) return true;
  }
  return false;
}

bool program_execute(ht_test *t, world *w, const program *source, transcript *out) {
  *w = (world){.source = source, .out = out, .stall_microseconds = (unsigned)ht_scale_time(t, 300)};
  machine machines[THREADS] = {0};
  for (int i = 0; i < THREADS; i++) machines[i].world = w;
  *out = (transcript){0};
  for (int i = 0; i < BUFFERS; i++) {
    // The model, and then room to read the buffer back.
    w->model[i] = calloc(2, source->sizes[i]);
    if (!w->model[i]) abort();
  }
  if (has_threads(source)) {
    run_on_threads(t, machines);
  } else {
    run_on_this_thread(machines);
  }
  for (int i = 0; i < BUFFERS && !*out->problem; i++) check_buffer(machines, i);
  hand_in_log(machines);
  clean_up(w, machines);
  return !*out->problem;
}
