// A program that does the same thing for ever needs no more than it did at first. HIP names no
// amounts, so the bounds are hiptest's own.
#include <pthread.h>
#include <semaphore.h>
#include <stdatomic.h>

#include "hiptest/common/partner.h"
#include "hiptest/endurance/kit/errand.h"
#include "hiptest/endurance/kit/gauges.h"
#include "hiptest/endurance/kit/object.h"
#include "hiptest/endurance/kit/step.h"
#include "hiptest/memory/allocation/allocators.h"

// The rounds of one window, for work of which so much can be afforded.
static size_t window_for(ht_test *t, size_t on_gpu, size_t on_small_device) {
  const size_t affordable = is_small_device(t) ? on_small_device : on_gpu;
  const size_t usual = affordable >= PAST_16_BITS ? 512
                       : affordable > 1000        ? 128
                       : affordable > 100         ? 32
                                                  : SHORT_WINDOW;
  return by_effort(t, SHORT_WINDOW, is_small_device(t) ? 4 * usual : usual, 8 * usual);
}

typedef struct {
  pen *pen;
  board *board;
  route via;
} stepping;

static void take_steps(ht_test *t, void *state, size_t rounds) {
  const stepping *run = state;
  for (size_t i = 0; i < rounds; i++) {
    take_step(run->pen, run->via, i);
    if (i % 100 == 99) HT_OK(hipStreamSynchronize(run->pen->stream));
  }
  HT_OK(hipDeviceSynchronize());
  board_expect(t, run->board, rounds);
}

// Work of every kind, by every route: in one stream or a new one each time, in a graph that is made
// for it, and by a change to a graph.

// Repeating any work does not use ever more memory, file descriptors or threads.
// Source: hiptest's own bound, since HIP names no amounts.
HT_SCENARIO(work_levels_off) {
  hipStream_t stream = ht_stream(t, "created");
  for (const step_kind *step = NULL; (step = next_in_group(t, step));) {
    FOR_EACH_ROUTE(via, step) {
      ht_variant(t, "%s, %s", step->name, route_name(via));
      const size_t affordable = via == QUEUED && step->is_basic ? PAST_16_BITS : PAST_12_BITS;
      const size_t rounds = window_for(t, affordable, affordable);
      stepping run = {.board = board_for(t, step, rounds), .via = via};
      run.pen = pen_new(t, step, run.board, stream);
      ht_subject(t, HT_NEW_CALLS);
      expect_levels_off(t, take_steps, &run, rounds);
    }
  }
  expect_runtime_works(t);
}

// Streams that kept waiting for each other once grew without end (ROCm/legacy-rocm-build issue
// 5948). Windows this long also show a leak that starts late.

// Two streams that keep waiting for each other do not use ever more memory, file descriptors or
// threads.
// Source: hiptest's own bound, since HIP names no amounts.
HT_SCENARIO(long_exchange_levels_off) {
  ht_subject(t, "hipStreamWaitEvent,hipEventRecord");
  const step_kind *step = step_named(t, "hand_over");
  const size_t rounds = by_effort(t, 32, 20000, 100000);
  stepping run = {.board = board_for(t, step, rounds), .via = QUEUED};
  run.board->is_chained = true;
  run.pen = pen_new(t, step, run.board, ht_stream(t, "created"));
  expect_levels_off(t, take_steps, &run, rounds);
}

typedef struct {
  const object_kind *kind;
  board *board;
  bench at;
  unsigned way;
} living;

static void live(ht_test *t, void *state, size_t rounds) {
  const living *run = state;
  for (size_t i = 0; i < rounds; i++) live_once(&run->at, run->kind, i, run->way);
  HT_OK(hipDeviceSynchronize());
  board_expect(t, run->board, rounds);
}

// One thread makes and uses objects, and another releases them. Both last, so that what a runtime
// keeps for each thread plays no part.
typedef struct {
  living *run;
  object *objects;
  size_t count, window;
  sem_t made, released;
  pthread_key_t leaving;
  atomic_bool has_one_left;
} partnership;

// A thread that fails must not leave the other waiting.
static void leave(void *shared) {
  partnership *both = shared;
  both->has_one_left = true;
  sem_post(&both->made);
  sem_post(&both->released);
}

static bool await(partnership *both, sem_t *signal) {
  while (sem_wait(signal) != 0) continue;
  return !both->has_one_left;
}

static void make_and_hand_on(ht_test *t, void *shared, size_t rounds) {
  partnership *both = shared;
  const living *run = both->run;
  for (both->count = 0; both->count < rounds; both->count++) {
    object *it = &both->objects[both->count];
    *it = (object){both->count, .way = both->count % run->kind->ways};
    EXPECT_SUCCESS(run->kind->make(&run->at, it));
    if (run->kind->load) run->kind->load(&run->at, it);
    run->kind->use(&run->at, it);
  }
  sem_post(&both->made);
  if (!await(both, &both->released)) HT_CANNOT_RUN("the releasing thread has ended");
  HT_OK(hipDeviceSynchronize());
  board_expect(t, run->board, rounds);
}

static void make_or_release(ht_test *t, size_t thread, void *shared) {
  partnership *both = shared;
  pthread_setspecific(both->leaving, both);
  if (thread == 0) expect_levels_off(t, make_and_hand_on, both, both->window);
  while (thread == 1 && await(both, &both->made)) {
    for (size_t i = 0; i < both->count; i++)
      both->run->kind->release(&both->run->at, &both->objects[i]);
    sem_post(&both->released);
  }
}

static void expect_level_across_threads(ht_test *t, living *run, size_t window) {
  static pthread_key_t leaving;
  static bool has_key;
  if (!has_key && pthread_key_create(&leaving, leave) != 0)
    HT_CANNOT_RUN("no thread-specific key is left");
  has_key = true;
  partnership both = {run, ht_alloc(t, window, sizeof(object)), .window = window,
                      .leaving = leaving};
  sem_init(&both.made, 0, 0);
  sem_init(&both.released, 0, 0);
  run->at.is_crowded = true;
  ht_variant(t, "released by another thread");
  ht_subject(t, "hip*Destroy*,hip*Free*,hip*Unload,hip*Unregister,hip*Release");
  ht_threads(t, 2, make_or_release, &both);
}

// Making, using and releasing any object in any way, over and over, does not use ever more memory,
// file descriptors or threads. That holds too when another thread releases it.
// Source: hiptest's own bound, since HIP names no amounts.
HT_SCENARIO(object_levels_off) {
  living run = {.kind = chosen_object(t)};
  const size_t rounds = window_for(t, run.kind->on_gpu / 4, run.kind->on_small_device / 4);
  run.board = board_new(t, HT_DEVICE, HT_DEVICE, rounds);
  run.at = bench_new(t, run.kind, run.board);
  for (; run.way < run.kind->ways; run.way++) {
    ht_variant(t, "way %u", run.way);
    ht_subject(t, HT_NEW_CALLS);
    expect_levels_off(t, live, &run, rounds);
  }
  if (is_small_device(t) || run.kind->on_gpu > 100 || ht_budget(t, false, true))
    expect_level_across_threads(t, &run, rounds < 128 ? rounds : 128);
  expect_runtime_works(t);
}

typedef struct {
  const errand *work;
  desk *desk;
  size_t round;
} calling;

static void run_errands(ht_test *t, void *state, size_t rounds) {
  calling *run = state;
  for (size_t i = 0; i < rounds; i++) run->work->run(t, run->desk, run->round++);
}

// Repeating calls that ask or change something, or that are refused, does not use ever more memory,
// file descriptors or threads.
// Source: hiptest's own bound, since HIP names no amounts.
HT_SCENARIO(calls_level_off) {
  calling run = {.work = chosen_errand(t)};
  run.desk = desk_new(t, run.work, 0);
  ht_subject(t, HT_NEW_CALLS);
  expect_levels_off(t, run_errands, &run,
                    window_for(t, run.work->on_gpu, run.work->on_small_device));
  expect_runtime_works(t);
}

typedef struct {
  board *board;
  int device;
  size_t index;
  hipError_t status;
} visit;

static void *visit_runtime(void *argument) {
  visit *own = argument;
  own->status = hipSetDevice(own->device);
  if (!own->status) own->status = launch_mark(own->board, own->index, hipStreamPerThread);
  if (!own->status) own->status = hipStreamSynchronize(hipStreamPerThread);
  return NULL;
}

// ht_threads keeps a little for each call, which would look like a leak.
static void send_visitors(ht_test *t, void *state, size_t rounds) {
  visit *next = state;
  for (next->index = 0; next->index < rounds; next->index++) {
    pthread_t thread;
    if (pthread_create(&thread, NULL, visit_runtime, next) != 0)
      HT_CANNOT_RUN("cannot start a thread");
    pthread_join(thread, NULL);
    EXPECT_SUCCESS(next->status);
  }
  board_expect(t, next->board, rounds);
}

// What the runtime keeps for a thread, such as its stream, ends with the thread.
// Source: hiptest's own bound, since HIP names no amounts.
HT_SCENARIO(threads_level_off) {
  ht_subject(t, "hipLaunchKernel,hipStreamSynchronize,hipSetDevice");
  const size_t rounds = window_for(t, 300, PAST_12_BITS);
  visit next = {.board = board_new(t, HT_DEVICE, HT_PAGEABLE, rounds), .device = ht_device(t, 0)};
  expect_levels_off(t, send_visitors, &next, rounds);
}

typedef struct {
  hipIpcMemHandle_t memory;
  hipIpcEventHandle_t event;
} exports;

static void import_memory(ht_test *t, void *state, size_t rounds) {
  for (size_t i = 0; i < rounds; i++) {
    void *ptr = NULL;
    unsigned word = 0;
    HT_OK(hipIpcOpenMemHandle(&ptr, ((exports *)state)->memory, hipIpcMemLazyEnablePeerAccess));
    HT_OK(hipMemcpy(&word, ptr, sizeof word, hipMemcpyDeviceToHost));
    HT_EXPECT_EQ(word, 0x5a5a5a5a);
    HT_OK(hipIpcCloseMemHandle(ptr));
  }
}

static void import_event(ht_test *t, void *state, size_t rounds) {
  for (size_t i = 0; i < rounds; i++) {
    hipEvent_t event = NULL;
    HT_OK(hipIpcOpenEventHandle(&event, ((exports *)state)->event));
    HT_OK(hipEventQuery(event));
    HT_OK(hipEventDestroy(event));
  }
}

HT_SCENARIO(exporter) {
  ht_partner *importer = ht_partner_starter(t);
  exports handles = {0};
  void *ptr = NULL;
  hipEvent_t event = NULL;
  HT_OK(hipMalloc(&ptr, 2 * MIB));
  HT_OK(hipMemset(ptr, 0x5a, 2 * MIB));
  HT_OK(hipEventCreateWithFlags(&event, hipEventInterprocess | hipEventDisableTiming));
  HT_OK(hipIpcGetMemHandle(&handles.memory, ptr));
  HT_OK(hipIpcGetEventHandle(&handles.event, event));
  HT_EXPECT(ptr && event, "the calls succeeded, and gave no memory or no event");
  HT_OK(hipEventRecord(event, NULL));
  HT_OK(hipDeviceSynchronize());
  ht_send(importer, &handles, sizeof handles);
  ht_meet(importer);
  HT_OK(hipEventDestroy(event));
  HT_OK(hipFree(ptr));
}

// Opening and closing another process's memory or event, over and over, does not use ever more
// memory, file descriptors or threads.
// Source: hiptest's own bound, since HIP names no amounts.
HT_SCENARIO(imports_level_off) {
  ht_subject(t, "hipIpcOpen*,hipIpcCloseMemHandle,hipEventDestroy");
  ht_partner *other = HT_START_PARTNER(exporter);
  exports handles;
  ht_receive(other, &handles, sizeof handles);
  const size_t rounds = window_for(t, 70, 300);
  ht_variant(t, "memory");
  expect_levels_off(t, import_memory, &handles, rounds);
  ht_variant(t, "event");
  expect_levels_off(t, import_event, &handles, rounds);
  ht_meet(other);
  ht_partner_finish(other);
  expect_runtime_works(t);
}
