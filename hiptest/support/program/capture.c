#include "hiptest/support/program/machine.h"

static void take_side(machine *m, int *last_side, int side) {
  follow(m, side, *last_side);
  *last_side = side;
}

// The first step is the graph's one root, and the rest keep to their sides of a fork. The graph is
// launched in the first step's stream, and lives until the program ends. graph_roots_wait and
// graph_destroyed_in_flight check the other ways.
void run_as_capture(machine *m, const step *steps, size_t count) {
  const int on = steps->stream;
  int captured_user[BUFFERS];
  for (int i = 0; i < BUFFERS; i++) captured_user[i] = NOBODY;
  for (size_t i = 0; i < count; i++) acquire(m, &steps[i], on);
  open_stream(m, ORIGIN);
  open_stream(m, BRANCH);
  hipGraph_t graph = NULL;
  hipGraphExec_t executable = NULL;
  CALL(hipStreamBeginCapture(m->world->s[ORIGIN], hipStreamCaptureModeGlobal),
       "hipStreamBeginCapture(s[%d], hipStreamCaptureModeGlobal)", ORIGIN);
  m->is_capturing = !has_failed(m);
  bool forks = false;
  for (size_t i = 1; i < count; i++) forks |= steps[i].stream % 2;
  for (size_t i = 0; i < count; i++) {
    const int side = i == 0 ? ORIGIN : ORIGIN + steps[i].stream % 2;
    if (i == 1 && forks) follow(m, BRANCH, ORIGIN);
    take_side(m, &captured_user[steps[i].dst.buffer], side);
    if (step_has_source(&steps[i])) take_side(m, &captured_user[steps[i].src.buffer], side);
    issue(m, &steps[i], side);
  }
  if (forks) follow(m, ORIGIN, BRANCH);
  m->is_capturing &= has_failed(m);
  CALL(hipStreamEndCapture(m->world->s[ORIGIN], &graph), "hipStreamEndCapture(s[%d], &graph)",
       ORIGIN);
  PLAIN_CALL(hipGraphInstantiate(&executable, graph, NULL, NULL, 0),
             "hipGraphInstantiate(&executable, graph, NULL, NULL, 0)");
  for (int launch = 0; launch < steps->launches; launch++) {
    CALL(hipGraphLaunch(executable, m->world->s[on]), "hipGraphLaunch(executable, s[%d])", on);
    for (size_t i = 0; i < count; i++) apply_to_model(m, &steps[i]);
  }
  if (executable) m->retired[m->retired_count++] = executable;
  if (graph) RELEASE(hipGraphDestroy(graph), "OK(hipGraphDestroy(graph))");
}
