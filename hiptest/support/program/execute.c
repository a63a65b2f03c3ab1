#include <stdlib.h>
#include <string.h>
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

// The printed program has no name for a retired executable graph, or for another thread's event.
static void clean_up(world *w, machine machines[THREADS]) {
  machine *m = machines;
  memcpy(m->log.problem, w->out->problem, sizeof m->log.problem);
  hipGraph_t graph = NULL;
  if (m->is_capturing) (void)hipStreamEndCapture(w->s[ORIGIN], &graph);
  if (graph) (void)hipGraphDestroy(graph);
  RELEASE(hipDeviceSynchronize(), "OK(hipDeviceSynchronize())");
  for (const machine *each = machines; each < machines + THREADS; each++) {
    for (size_t i = 0; i < each->retired_count; i++)
      RELEASE(hipGraphExecDestroy(each->retired[i]), "// An earlier executable graph is destroyed");
    if (each->event) RELEASE(hipEventDestroy(each->event), "// A thread's event is destroyed");
  }
  for (int i = 0; i < GRAPHS; i++) {
    const built_graph *g = &w->graphs[i];
    if (g->executable)
      RELEASE(hipGraphExecDestroy(g->executable), "OK(hipGraphExecDestroy(x[%d]))", i);
    if (g->graph) RELEASE(hipGraphDestroy(g->graph), "OK(hipGraphDestroy(g[%d]))", i);
  }
  for (int i = 0; i < BUFFERS; i++) {
    if (w->b[i]) release_buffer(m, i, 0);
  }
  forget_buffers(w);
  // No block may outlive its pool.
  RELEASE(hipStreamSynchronize(NULL), "OK(hipStreamSynchronize(NULL))");
  if (w->pool) RELEASE(hipMemPoolDestroy(w->pool), "OK(hipMemPoolDestroy(pool))");
  for (int i = 0; i < ALL_STREAMS; i++) {
    if (w->s[i]) RELEASE(hipStreamDestroy(w->s[i]), "OK(hipStreamDestroy(s[%d]))", i);
  }
  for (int i = 0; i < EVENTS; i++) {
    if (w->e[i]) RELEASE(hipEventDestroy(w->e[i]), "OK(hipEventDestroy(e[%d]))", i);
  }
  hand_in_log(m);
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
    if (!w->model[i]) HT_CANNOT_RUN("the host has no memory for a buffer's model");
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
