// HIP's functions may be called from several threads at once (HIP's programming model, and CUDA's
// "Graph object thread safety", which makes one graph the only exception).
#include "hiptest/endurance/kit/errand.h"
#include "hiptest/endurance/kit/object.h"
#include "hiptest/endurance/kit/step.h"
#include "hiptest/memory/allocation/allocators.h"

enum { THREADS = 8 };

typedef struct {
  pen *pens[THREADS];
  route via;
  size_t count;
} crew;

// Neighbouring cells belong to different threads.
static void take_own_steps(ht_test *t, size_t thread, void *shared) {
  const crew *all = shared;
  pen *p = all->pens[thread];
  for (size_t i = thread; i < all->count; i += THREADS) take_step(p, all->via, i);
  HT_OK(hipStreamSynchronize(all->via == BLOCKING ? NULL : p->stream));
}

static void expect_steps(ht_test *t, const step_kind *step, route via, const hipStream_t *streams,
                         size_t each) {
  crew all = {.via = via, .count = THREADS * each};
  board *b = board_for(t, step, all.count);
  all.pens[0] = pen_new(t, step, b, streams[0]);
  for (size_t i = 1; i < THREADS; i++) all.pens[i] = pen_copy(all.pens[0], streams[i]);
  ht_threads(t, THREADS, take_own_steps, &all);
  // Any other stream has been waited for by the thread that used it.
  if (via == NEW_STREAM) HT_OK(hipDeviceSynchronize());
  board_expect(t, b, all.count);
}

// Several threads may submit work of every kind at once, in their own streams or in one that they
// share, and none of it is lost.
// Source: HIP's programming model, and CUDA's "Graph object thread safety".
HT_SCENARIO(threads_work) {
  static const char *const SHARED[] = {"created", "null", "per_thread"};
  hipStream_t own[THREADS], shared[HT_COUNT(SHARED)][THREADS];
  for (size_t i = 0; i < THREADS; i++) own[i] = ht_stream(t, "non_blocking");
  for (size_t kind = 0; kind < HT_COUNT(SHARED); kind++) {
    for (size_t i = 0; i < THREADS; i++)
      shared[kind][i] = i ? shared[kind][0] : ht_stream(t, SHARED[kind]);
  }
  for (const step_kind *step = NULL; (step = next_in_group(t, step));) {
    const size_t few = by_effort(t, 2, is_small_device(t) ? 100 : 12, 500);
    const size_t lots = by_effort(t, 2, is_small_device(t) ? 300 : 40, 2000);
    FOR_EACH_ROUTE(via, step) {
      ht_variant(t, "%s, %s", step->name, route_name(via));
      expect_steps(t, step, via, own, via == QUEUED ? lots : few);
    }
    for (size_t kind = 0; kind < HT_COUNT(SHARED) && step->routes & QUEUED; kind++) {
      if (!shared[kind][0] && step->refuses_null_stream) continue;
      ht_variant(t, "%s, all in the %s stream", step->name, SHARED[kind]);
      expect_steps(t, step, QUEUED, shared[kind], lots);
    }
  }
  expect_runtime_works(t);
}

// Small uploads from pageable memory once shared their staging (ROCm/rocm-systems pull 11617).

// When several threads upload small pieces of pageable memory at once, every piece arrives.
// Source: HIP's programming model, and CUDA's "Graph object thread safety".
HT_SCENARIO(threads_upload_words) {
  hipStream_t own[THREADS];
  for (size_t i = 0; i < THREADS; i++) own[i] = ht_stream(t, "non_blocking");
  expect_steps(t, step_named(t, "driver_upload"), QUEUED, own, by_effort(t, 8, 32000, 64000));
  expect_runtime_works(t);
}

typedef enum { MAKE, LOAD, USE, RELEASE, WHOLE_LIFE } stage;

typedef struct {
  const object_kind *kind;
  bench benches[THREADS];
  object *objects;
  size_t count;
  stage stage;
} workshop;

static void do_stage(ht_test *t, size_t thread, void *shared) {
  const workshop *all = shared;
  const object_kind *kind = all->kind;
  const bench *at = &all->benches[thread];
  for (size_t i = 0; i < all->count; i++) {
    // A new thread may get an old one's identity, so an object moves on by a varying distance.
    if ((i + all->stage * (1 + i / THREADS % (THREADS - 1))) % THREADS != thread) continue;
    object *it = &all->objects[i];
    if (all->stage == MAKE) EXPECT_SUCCESS(kind->make(at, it));
    if (all->stage == LOAD && kind->load) kind->load(at, it);
    if (all->stage == USE) kind->use(at, it);
    if (all->stage == RELEASE) kind->release(at, it);
    if (all->stage == WHOLE_LIFE) live_once(at, kind, i, it->way);
  }
  HT_OK(hipStreamSynchronize(at->stream));
}

// Each object is made, filled, used and released by four threads, of which each has ended before
// the next starts. Then all make and release their own at once. For modules that once hung
// (ROCm/legacy-rocm-build issue 6577).

// An object may be made, filled, used and released by different threads, and many threads may make
// and release their own at once.
// Source: HIP's programming model, and CUDA's "Graph object thread safety".
HT_SCENARIO(threads_share_objects) {
  static const char *const STAGES[] = {"making", "filling", "using", "releasing", "whole lives"};
  workshop all = {.kind = chosen_object(t)};
  const size_t affordable = is_small_device(t) ? all.kind->on_small_device : all.kind->on_gpu;
  const size_t each = ht_axis_is(t, "object", "module") ? 50
                      : affordable > 1000               ? is_small_device(t) ? 200 : 25
                                                        : 4;
  all.count = THREADS * by_effort(t, 1, each, 2 * each);
  board *b = board_new(t, HT_DEVICE, HT_DEVICE, all.count);
  all.objects = ht_alloc(t, all.count, sizeof *all.objects);
  for (size_t i = 0; i < all.count; i++)
    all.objects[i] = (object){i, .way = i / 3 % all.kind->ways};
  for (size_t i = 0; i < THREADS; i++) {
    all.benches[i] = bench_new(t, all.kind, b);
    all.benches[i].is_crowded = true;
  }
  for (; all.stage <= WHOLE_LIFE; all.stage++) {
    ht_variant(t, "%s", STAGES[all.stage]);
    ht_threads(t, THREADS, do_stage, &all);
    HT_OK(hipDeviceSynchronize());
    if (all.stage >= RELEASE) board_expect(t, b, all.count);
  }
  expect_runtime_works(t);
}

typedef struct {
  const errand *work;
  desk *desks[THREADS];
  size_t rounds;
} office;

static void run_errands(ht_test *t, size_t thread, void *shared) {
  const office *all = shared;
  for (size_t i = 0; i < all->rounds; i++) all->work->run(t, all->desks[thread], i + thread);
}

// When several threads ask or change something at once, each gets the answers to its own questions.
// Source: HIP's programming model, and CUDA's "Graph object thread safety".
HT_SCENARIO(threads_call) {
  office all = {.work = chosen_errand(t)};
  all.rounds = many(t, all.work->on_gpu, all.work->on_small_device) / 64 + 2;
  for (size_t i = 0; i < THREADS; i++) all.desks[i] = desk_new(t, all.work, i);
  ht_threads(t, THREADS, run_errands, &all);
  expect_runtime_works(t);
}
