// The model of what must happen before what. Each buffer's uses form a chain, and a history says
// how far along each chain a stream, an event or a thread is sure to be.
#include "hiptest/support/program/machine.h"

hipStream_t open_stream(machine *m, int i) {
  hipStream_t *s = m->world->s;
  if (i > 0 && !s[i]) {
    const unsigned flags = i == 1 ? hipStreamDefault : hipStreamNonBlocking;
    CALL(hipStreamCreateWithFlags(&s[i], flags), "hipStreamCreateWithFlags(&s[%d], %s)", i,
         i == 1 ? "hipStreamDefault" : "hipStreamNonBlocking");
  }
  return s[i];
}

static void learn(history *into, const history *from) {
  for (int i = 0; i < BUFFERS; i++) {
    if (into->uses[i] < from->uses[i]) into->uses[i] = from->uses[i];
  }
}

void follow(machine *m, int later, int earlier) {
  if (earlier == NOBODY || earlier == later) return;
  const hipStream_t *s = m->world->s;
  if (!m->event) {
    PLAIN_CALL(hipEventCreateWithFlags(&m->event, hipEventDisableTiming),
               "hipEventCreateWithFlags(&event, hipEventDisableTiming)");
  }
  CALL(hipEventRecord(m->event, s[earlier]), "hipEventRecord(event, s[%d])", earlier);
  CALL(hipStreamWaitEvent(s[later], m->event, 0), "hipStreamWaitEvent(s[%d], event, 0)", later);
  learn(&m->before[later], &m->before[earlier]);
}

void note_use(machine *m, int buffer, int on) {
  m->world->last_user[buffer] = on;
  m->before[on].uses[buffer] = ++m->world->issued.uses[buffer];
}

// The last use may be another thread's, whose call has returned by now.
static int last_user(machine *m, int buffer) {
  const int on = m->world->last_user[buffer];
  m->before[on].uses[buffer] = m->world->issued.uses[buffer];
  return on;
}

static bool is_implied(const machine *m, const history *by, int buffer) {
  return m->world->source->relies_on_implied_order &&
         by->uses[buffer] == m->world->issued.uses[buffer];
}

void hand_over(machine *m, int buffer, int to) {
  open_stream(m, to);
  if (!m->world->b[buffer]) allocate(m, buffer, to);
  const int from = last_user(m, buffer);
  if (to < 2 && m->world->source->relies_on_null_stream) learn(&m->before[to], &m->before[1 - to]);
  if (!is_implied(m, &m->before[to], buffer) && !is_implied(m, &m->finished, buffer))
    follow(m, to, from);
  note_use(m, buffer, to);
}

void acquire(machine *m, const step *work, int to) {
  hand_over(m, work->dst.buffer, to);
  if (step_has_source(work)) hand_over(m, work->src.buffer, to);
}

void wait_for_buffer(machine *m, int buffer) {
  if (is_implied(m, &m->finished, buffer)) return;
  const int on = last_user(m, buffer);
  CALL(hipStreamSynchronize(m->world->s[on]), "hipStreamSynchronize(s[%d])", on);
  learn(&m->finished, &m->before[on]);
}

static hipError_t destroy_event(hipEvent_t *event) {
  hipEvent_t doomed = *event;
  *event = NULL;
  return hipEventDestroy(doomed);
}

// Neither a later record nor the event's destruction may affect the waits that are queued.
static void record(machine *m, const step *it) {
  static const unsigned FLAGS[] = {hipEventDefault, hipEventDisableTiming, hipEventBlockingSync};
  const int i = it->event;
  hipEvent_t *event = &m->world->e[i];
  const unsigned flags = FLAGS[it->value % HT_COUNT(FLAGS)];
  if (*event && it->value % 4 == 1) CALL(destroy_event(event), "hipEventDestroy(e[%d])", i);
  if (!*event)
    CALL(hipEventCreateWithFlags(event, flags), "hipEventCreateWithFlags(&e[%d], %u)", i, flags);
  hipStream_t stream = open_stream(m, it->stream);
  CALL(hipEventRecord(*event, stream), "hipEventRecord(e[%d], s[%d])", i, it->stream);
  m->world->recorded[i] = m->before[it->stream];
}

void run_event_step(machine *m, const step *it) {
  const int i = it->event;
  hipEvent_t event = m->world->e[i];
  if (it->kind == STEP_RECORD) {
    record(m, it);
  } else if (event && it->kind == STEP_WAIT) {
    hipStream_t stream = open_stream(m, it->stream);
    CALL(hipStreamWaitEvent(stream, event, 0), "hipStreamWaitEvent(s[%d], e[%d], 0)", it->stream,
         i);
    learn(&m->before[it->stream], &m->world->recorded[i]);
  } else if (event) {
    CALL(hipEventSynchronize(event), "hipEventSynchronize(e[%d])", i);
    learn(&m->finished, &m->world->recorded[i]);
  }
}
