// Threads take turns: each runs until it ends, waits or yields. One that ends leaves its stack to
// the next, so a kernel with no barrier uses a single fiber.
#include "hiptest/reference/launch/block.h"

#include <sched.h>
#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>

#include "hiptest/reference/core/support.h"
#include "hiptest/reference/launch/fiber.h"

// The device header declares these as threadIdx and so on.
#pragma GCC visibility push(default)
_Thread_local dim3 hipReferenceThreadIdx;
_Thread_local dim3 hipReferenceBlockIdx;
_Thread_local dim3 hipReferenceBlockDim;
_Thread_local dim3 hipReferenceGridDim;
_Thread_local int hipReferenceWarpSize;
#pragma GCC visibility pop

enum { POLLS_PER_TURN = 256, SHARED_ALIGNMENT = 128 };

typedef enum { THREAD_READY, THREAD_AT_BARRIER, THREAD_AT_WARP, THREAD_DONE } thread_state;

typedef struct {
  uint64_t mask;
  int line;
  unsigned source_lane;
  uint64_t offer;
  uint64_t *offers;  // Null unless it wants those of all lanes.
  hipReferenceWarpResult result;
} warp_request;

typedef struct {
  thread_state state;
  dim3 index;
  fiber *stack;
  warp_request *request;
} kernel_thread;

typedef struct {
  const kernel_launch *launch;
  fiber_set *fibers;
  void *dynamic_shared;
  unsigned thread_count;
  unsigned started;
  unsigned alive;
  unsigned at_warps;
  dim3 next_index;
  kernel_thread *running;
  unsigned polls;
  hipReferenceTally arriving;
  hipReferenceTally last_barrier;
  kernel_thread threads[MAX_BLOCK_THREADS];
} block_state;

static _Thread_local block_state *this_block;

static void make_current(block_state *block, kernel_thread *thread) {
  block->running = thread;
  block->polls = 0;
  hipReferenceThreadIdx = thread->index;
}

static dim3 following_index(dim3 index, dim3 size) {
  if (++index.x < size.x) return index;
  index.x = 0;
  if (++index.y < size.y) return index;
  return (dim3){0, 0, index.z + 1};
}

static void run_new_threads(fiber *stack) {
  block_state *block = this_block;
  const kernel_launch *launch = block->launch;
  while (block->started < block->thread_count) {
    kernel_thread *thread = &block->threads[block->started++];
    thread->index = block->next_index;
    thread->stack = stack;
    block->next_index = following_index(block->next_index, launch->block);
    make_current(block, thread);
    launch->thunk(launch->kernel, launch->arguments);
    thread->state = THREAD_DONE;
    block->alive--;
  }
}

static void suspend(block_state *block, thread_state state) {
  block->running->state = state;
  fiber_suspend(block->running->stack);
}

static uint64_t lane_bit(unsigned lane) {
  return (uint64_t)1 << lane;
}

static unsigned first_lane(uint64_t lanes) {
  return (unsigned)__builtin_ctzll(lanes);
}

static void complete_meeting(block_state *block, kernel_thread *warp, uint64_t lanes) {
  uint64_t ballot = 0;
  for (uint64_t rest = lanes; rest; rest &= rest - 1) {
    if (warp[first_lane(rest)].request->offer) ballot |= lane_bit(first_lane(rest));
  }
  for (uint64_t rest = lanes; rest; rest &= rest - 1) {
    kernel_thread *thread = &warp[first_lane(rest)];
    unsigned source = thread->request->source_lane;
    const kernel_thread *giver = source < 64 && (lanes & lane_bit(source)) ? &warp[source] : thread;
    thread->request->result = (hipReferenceWarpResult){lanes, ballot, giver->request->offer};
    for (uint64_t others = lanes; thread->request->offers && others; others &= others - 1) {
      thread->request->offers[first_lane(others)] = warp[first_lane(others)].request->offer;
    }
    thread->state = THREAD_READY;
    block->at_warps--;
  }
}

// The lanes among `waiting` that wait for the same meeting as `request`.
static uint64_t companions(const kernel_thread *warp, uint64_t waiting,
                           const warp_request *request) {
  uint64_t lanes = 0;
  for (; waiting; waiting &= waiting - 1) {
    const warp_request *other = warp[first_lane(waiting)].request;
    if (other->mask == request->mask && (request->mask || other->line == request->line)) {
      lanes |= lane_bit(first_lane(waiting));
    }
  }
  return lanes;
}

// A meeting with a mask happens when its live lanes are there. One without happens when no lane
// can run: the earliest line first, since lanes that skipped a branch wait further down.
static void release_warp(block_state *block, kernel_thread *warp, unsigned lane_count) {
  uint64_t lanes_in[THREAD_DONE + 1] = {0};
  for (unsigned lane = 0; lane < lane_count; lane++) lanes_in[warp[lane].state] |= lane_bit(lane);
  uint64_t alive = lanes_in[THREAD_READY] | lanes_in[THREAD_AT_BARRIER] | lanes_in[THREAD_AT_WARP];
  bool can_run = lanes_in[THREAD_READY] != 0;
  uint64_t earliest = 0;
  for (uint64_t waiting = lanes_in[THREAD_AT_WARP]; waiting;) {
    const warp_request *request = warp[first_lane(waiting)].request;
    uint64_t lanes = companions(warp, waiting, request);
    waiting &= ~lanes;
    if (request->mask == 0) {
      if (!earliest || request->line < warp[first_lane(earliest)].request->line) earliest = lanes;
    } else if ((request->mask & alive) == lanes) {
      complete_meeting(block, warp, lanes);
      can_run = true;
    }
  }
  if (!can_run) complete_meeting(block, warp, earliest);
}

static void release_waiting_threads(block_state *block) {
  unsigned warp_size = (unsigned)hipReferenceWarpSize;
  for (unsigned first = 0; block->at_warps > 0 && first < block->thread_count; first += warp_size) {
    unsigned rest = block->thread_count - first;
    release_warp(block, &block->threads[first], rest < warp_size ? rest : warp_size);
  }
  // Threads that have ended hold up no barrier.
  if (block->arriving.threads < block->alive) return;
  block->last_barrier = block->arriving;
  block->arriving = (hipReferenceTally){0};
  for (unsigned i = 0; i < block->thread_count; i++) {
    if (block->threads[i].state == THREAD_AT_BARRIER) block->threads[i].state = THREAD_READY;
  }
}

static bool resume_ready_threads(block_state *block) {
  bool any_ran = false;
  for (unsigned i = 0; i < block->thread_count; i++) {
    if (block->threads[i].state != THREAD_READY) continue;
    make_current(block, &block->threads[i]);
    fiber_resume(block->threads[i].stack);
    any_ran = true;
  }
  return any_ran;
}

void block_run(const kernel_launch *launch, uint64_t block_number) {
  if (kernel_failure != hipSuccess) return;
  if (!this_block) {
    this_block = new_zeroed(sizeof *this_block);
    this_block->fibers = fiber_set_create(MAX_BLOCK_THREADS);
  }
  block_state *block = this_block;
  block->launch = launch;
  block->thread_count = block->alive = launch->block.x * launch->block.y * launch->block.z;
  block->started = 0;
  block->next_index = (dim3){0, 0, 0};
  if (launch->shared_bytes > 0) {
    block->dynamic_shared = new_aligned(SHARED_ALIGNMENT, launch->shared_bytes);
    fill_with_noise(block->dynamic_shared, launch->shared_bytes);
  }
  uint64_t row = block_number / launch->grid.x;
  hipReferenceBlockIdx =
      (dim3){block_number % launch->grid.x, row % launch->grid.y, row / launch->grid.y};
  hipReferenceBlockDim = launch->block;
  hipReferenceGridDim = launch->grid;
  hipReferenceWarpSize = runtime_settings.warp_size;

  for (size_t used = 0; block->started < block->thread_count; used++) {
    fiber_start(block->fibers, used, run_new_threads);
  }
  // After a failure the fibers stay where they are, since no block will run again.
  while (block->alive > 0 && kernel_failure == hipSuccess) {
    release_waiting_threads(block);
    if (!resume_ready_threads(block)) {
      fatal("deadlock in block %llu: a warp function's mask does not match the lanes that call it",
            (unsigned long long)block_number);
    }
  }
  free(block->dynamic_shared);
  block->dynamic_shared = NULL;
  block->launch = NULL;
}

const kernel_launch *block_current_launch(void) {
  return this_block ? this_block->launch : NULL;
}

void block_release_thread(void) {
  if (!this_block) return;
  fiber_set_destroy(this_block->fibers);
  free(this_block);
  this_block = NULL;
}

static block_state *running_block(void) {
  if (!block_current_launch()) fatal("host code called a device function");
  return this_block;
}

hipReferenceTally hipReferenceBarrier(int predicate) {
  block_state *block = running_block();
  block->arriving.threads++;
  block->arriving.votes += predicate != 0;
  suspend(block, THREAD_AT_BARRIER);
  return block->last_barrier;
}

static hipReferenceWarpResult meet(warp_request request) {
  block_state *block = running_block();
  block->running->request = &request;
  block->at_warps++;
  suspend(block, THREAD_AT_WARP);
  block->running->request = NULL;
  return request.result;
}

hipReferenceWarpResult hipReferenceWarpMeet(uint64_t mask, int line, uint64_t offer,
                                            unsigned source_lane) {
  return meet(
      (warp_request){.mask = mask, .line = line, .source_lane = source_lane, .offer = offer});
}

uint64_t hipReferenceWarpGather(uint64_t mask, int line, uint64_t offer, uint64_t offers[64]) {
  return meet((warp_request){.mask = mask, .line = line, .offer = offer, .offers = offers}).active;
}

int hipReferenceGridIsResident(void) {
  return block_count(running_block()->launch) <= COMPUTE_UNITS;
}

void hipReferenceGridBarrier(void) {
  if (!hipReferenceGridIsResident()) fatal("a grid synchronizes, and its blocks cannot all run");
  block_state *block = running_block();
  hipReferenceBarrier(0);
  // The first thread to go on waits for the other blocks, and none of its own block runs meanwhile.
  if (block->arriving.threads == 0) {
    const uint64_t blocks = block_count(block->launch);
    grid_barrier *barrier = block->launch->barrier;
    const uint64_t due = (atomic_fetch_add(&barrier->arrivals, 1) / blocks + 1) * blocks;
    while (barrier->arrivals < due && kernel_failure == hipSuccess) sched_yield();
  }
  hipReferenceBarrier(0);
}

unsigned hipReferenceLane(void) {
  block_state *block = running_block();
  return (unsigned)(block->running - block->threads) % (unsigned)hipReferenceWarpSize;
}

void hipReferenceFence(void) {
  // ThreadSanitizer understands a shared atomic, but not a fence.
  static atomic_uint fences;
  atomic_fetch_add(&fences, 1);
  suspend(running_block(), THREAD_READY);
}

void hipReferencePoll(void) {
  block_state *block = running_block();
  if (++block->polls == POLLS_PER_TURN) suspend(block, THREAD_READY);
}

long long hipReferenceClock(void) {
  _Static_assert(CLOCK_KHZ == 1000 * 1000, "a cycle is a nanosecond");
  hipReferencePoll();
  return monotonic_nanoseconds();
}

void *hipReferenceDynamicShared(void) {
  return running_block()->dynamic_shared;
}

__attribute__((noreturn)) static void stop_kernel(hipError_t status) {
  if (!block_current_launch()) abort();
  hipError_t none = hipSuccess;
  atomic_compare_exchange_strong(&kernel_failure, &none, status);
  for (;;) suspend(this_block, THREAD_DONE);
}

void hipReferenceAbort(void) {
  stop_kernel(hipErrorLaunchFailure);
}

void hipReferenceAssertFail(const char *expression, const char *file, unsigned line,
                            const char *function) {
  fprintf(stderr, "%s:%u: %s: Assertion `%s' failed.\n", file, line, function, expression);
  stop_kernel(hipErrorAssert);
}
