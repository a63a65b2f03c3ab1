// A thread that waits holds up no other, and each of several that wait does so to the end. A wait
// for a stream once held its lock (ROCm/rocm-systems issue 11678).
#include <stdatomic.h>
#include <unistd.h>

#include "hiptest/endurance/waiting.h"
#include "hiptest/support/owned.h"

enum { WAITERS = 3, HELD = 0, BESIDE, IN_GRAPH, FILLED, COPIED, CELLS };

typedef struct {
  waiter waiter;
  board *board;
  ht_gate *gate;
  hipStream_t other;
  hipEvent_t done;
  hipGraphExec_t executable;
  bool uses_held_stream, launches_block;
  atomic_int waiting;
} scene;

// A gate that has opened by itself fails the scenario later, with the reason.
#define EXPECT_PENDING(query)                                                     \
  HT_EXPECT(HT_STATUS(query, hipErrorNotReady, hipSuccess) == hipErrorNotReady || \
                s->launches_block || ht_gate_is_open(s->gate),                    \
            #query " says that work behind a closed gate is done")

static void use_held_stream(ht_test *t, const scene *s) {
  hipStream_t held = s->waiter.stream;
  hipEvent_t event = NULL;

  HT_OK(hipStreamWaitEvent(held, s->done, 0));
  HT_OK(launch_mark(s->board, BESIDE, held));
  HT_OK(hipEventCreate(&event));
  HT_OK(hipEventRecord(event, held));
  EXPECT_PENDING(hipEventQuery(event));
  if (s->waiter.kind >= EVENT_SYNC) EXPECT_PENDING(hipEventQuery(s->waiter.event));
  EXPECT_PENDING(hipStreamQuery(held));
  HT_OK(hipEventDestroy(event));
}

static void use_other_stream(ht_test *t, const scene *s) {
  const board *b = s->board;
  hipGraph_t graph = NULL;
  HT_OK(launch_mark(b, BESIDE, s->other));
  HT_OK(hipGraphLaunch(s->executable, s->other));
  HT_OK(hipEventRecord(s->done, s->other));
  HT_OK(hipEventSynchronize(s->done));
  HT_OK(hipStreamSynchronize(s->other));
  expect_mark_now(t, b, IN_GRAPH);
  // A copy engine may be held too, so nothing waits for these.
  HT_OK(
      hipMemsetD32Async((hipDeviceptr_t)cell_at(b, FILLED), (int)mark_of(b, FILLED), 1, s->other));
  HT_OK(hipMemcpyAsync(cell_at(b, COPIED), (unsigned *)b->marks->buffer->ptr + COPIED,
                       sizeof(unsigned), hipMemcpyDeviceToHost, s->other));
  HT_OK(hipPointerGetAttributes(&(hipPointerAttribute_t){0}, cell_at(b, 0)));
  HT_OK(hipGraphCreate(&graph, 0));
  HT_OK(hipGraphDestroy(graph));
  for (int has_flags = 0; has_flags < 2; has_flags++) {
    hipEvent_t event = NULL;
    HT_OK(has_flags ? hipEventCreateWithFlags(&event, hipEventDisableTiming)
                    : hipEventCreate(&event));
    HT_OK(hipEventDestroy(event));
  }
}

static void wait_or_work(ht_test *t, size_t thread, void *shared) {
  scene *s = shared;
  if (thread < WAITERS) {
    s->waiting++;
    waiter_wait(t, &s->waiter);
    HT_BLAMING(waiter_function(&s->waiter), expect_mark_now(t, s->board, HELD));
    return;
  }
  for (int naps = 0; s->waiting < WAITERS && naps < ht_scale_time(t, 1000); naps++) usleep(1000);
  usleep((useconds_t)ht_scale_time(t, 10000));  // So that they are inside their calls.
  (s->uses_held_stream ? use_held_stream : use_other_stream)(t, s);
  ht_gate_open(s->gate);
}

// While threads wait for a stream, another can use events and that stream or a second one. Each of
// the waiting threads waits to the end.
// Source: what programs rely on. CUDA's documentation lets any call block, so it is no written
// promise.
HT_SCENARIO(waiting_thread_holds_no_other) {
  scene s = {waiter_new(t), board_new(t, HT_PINNED, HT_DEVICE, CELLS),
             .other = ht_stream(t, "background"), .done = ht_event(t),
             .launches_block = ht_launches_block(t)};
  hipGraph_t graph = NULL;
  HT_SETUP(hipGraphCreate(&graph, 0));
  HT_SETUP(put_mark_node(
      s.board, IN_GRAPH,
      (ht_target){HT_ADD_NODE, .graph = ht_own_graph(t, graph), .node = &(hipGraphNode_t){0}}));
  HT_SETUP(hipGraphInstantiate(&s.executable, graph, NULL, NULL, 0));
  HT_SETUP(hipGraphUpload(ht_own_executable(t, s.executable), s.other));
  HT_SETUP(hipStreamSynchronize(s.other));
  ht_subject(t, "%s", waiter_function(&s.waiter));
  s.gate = ht_gate_close(t, s.waiter.stream);
  HT_OK(launch_mark(s.board, HELD, s.waiter.stream));
  waiter_aim(t, &s.waiter);
  s.uses_held_stream = ht_axis_either(t, "beside", "same_stream", "other_stream");
  // A runtime may skip a wait for an event that is complete.
  if (s.uses_held_stream) {
    ht_gate_hold(t, s.other, 30);
    HT_OK(hipEventRecord(s.done, s.other));
  }
  ht_threads(t, WAITERS + 1, wait_or_work, &s);
  HT_OK(hipDeviceSynchronize());
  board_expect(t, s.board, s.uses_held_stream ? BESIDE + 1 : CELLS);
}

typedef struct {
  board *board;
  hipStream_t streams[2];
  hipEvent_t event;
  size_t index;
} relay;

static void pass_on(ht_test *t, size_t thread, void *shared) {
  const relay *r = shared;
  if (thread != r->index % 2) return;
  hipStream_t stream = r->streams[r->index / 2 % 2];
  // Every second step follows one in the same stream, and needs no event.
  if (r->index % 2 == 0) HT_OK(hipStreamWaitEvent(stream, r->event, 0));
  HT_OK(launch_mark(r->board, r->index, stream));
  HT_OK(hipEventRecord(r->event, stream));
}

// Streams and events order work whichever threads queued it.
// Source: HIP's stream semantics.
HT_SCENARIO(order_crosses_threads) {
  ht_subject(t, "hipStreamWaitEvent,hipEventRecord");
  relay r = {board_new(t, HT_PINNED, HT_PAGEABLE, 16),
             {ht_stream(t, "background"), ht_stream(t, "non_blocking")},
             .event = ht_event(t)};
  r.board->is_chained = true;
  ht_gate *gate = ht_gate_close(t, r.streams[0]);
  for (; r.index < r.board->count; r.index++) ht_threads(t, 2, pass_on, &r);
  ht_buffer *cells = r.board->cells->buffer;
  HT_EXPECT_UNTOUCHED(cells);
  ht_gate_open(gate);
  HT_OK(hipEventSynchronize(r.event));
  board_expect(t, r.board, r.board->count);
}
