// A random program. Any subset of its steps is a valid program too, because allocations,
// instantiations and the events that order a buffer's users are not steps: running it adds those
// that the steps need.
#ifndef HIPTEST_SUPPORT_PROGRAM_PROGRAM_H_
#define HIPTEST_SUPPORT_PROGRAM_PROGRAM_H_

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

enum { BUFFERS = 6, STREAMS = 4, EVENTS = 3, GRAPHS = 2, THREADS = 3, MAX_STEPS = 200 };
enum { MAX_BUFFER_SIZE = 256 + (4096 << (BUFFERS - 1)) };

typedef enum {
  // Work, which goes into a stream, a capture or a graph.
  STEP_FILL,
  STEP_COPY,
  STEP_KERNEL,
  STEP_HOST_FUNCTION,

  STEP_STALL,  // Keeps a stream busy for a moment, so that work which jumps its queue shows.
  STEP_CHECK,
  STEP_FREE,  // The buffer's next use allocates it again.
  STEP_TRIM,

  STEP_RECORD,
  STEP_WAIT,       // The stream waits for the event.
  STEP_HOST_WAIT,  // The thread does.

  // These do nothing to a graph that has no nodes. `value` picks the node and its new parameters.
  STEP_LAUNCH,
  STEP_CHANGE_GRAPH,
  STEP_CHANGE_EXECUTABLE,
  STEP_UPDATE,
  STEP_TOGGLE,
} step_kind;

typedef struct {
  int buffer;
  size_t offset, pitch;
} region;

typedef struct {
  step_kind kind;
  region dst, src;
  size_t width, height;  // One row makes it a 1D call.
  uint32_t value;
  bool fills_words;
  bool is_sync;
  bool is_node;  // It is added to its graph, and not run.
  int stream;    // 0 is the null stream, 1 is blocking, and the rest are not.
  int launches;  // Above 0, it is captured into one graph with such steps next to it.
  int event, graph, thread;
} step;

static inline bool step_is_work(const step *it) {
  return it->kind <= STEP_HOST_FUNCTION;
}

static inline bool step_has_source(const step *it) {
  return step_is_work(it) && it->kind != STEP_FILL;
}

typedef enum { IN_DEVICE, IN_PINNED, IN_DEFAULT_POOL, IN_OWN_POOL } home;

typedef struct {
  size_t sizes[BUFFERS];
  home homes[BUFFERS];
  const void *kernel;
  bool relies_on_implied_order;  // It adds no wait that follows from earlier ones.
  bool relies_on_null_stream;    // Nor one between the null stream and the blocking one.
  bool frees_in_flight;  // It returns a block to its pool without waiting for the block's users.
  step steps[MAX_STEPS];
  size_t count;
} program;

// What a program has besides fills, copies, stalls, checks and frees.
enum {
  WITH_PINNED_MEMORY = 1 << 0,
  WITH_CAPTURES = 1 << 1,  // For one thread only.
  WITH_KERNELS = 1 << 2,
  WITH_HOST_FUNCTIONS = 1 << 3,  // They need pinned memory.
  WITH_EVENTS = 1 << 4,
  WITH_POOLS = 1 << 5,
  WITH_GRAPHS = 1 << 6,
  WITH_CHANGES = 1 << 7,
  WITH_UPDATES = 1 << 8,
  WITH_DISABLING = 1 << 9,
  WITH_NULL_STREAM_ORDER = 1 << 10,  // It needs events.
  WITH_FREES_IN_FLIGHT = 1 << 11,
};

typedef struct {
  int streams, threads;
  unsigned features;
  const void *kernel;  // It does a job of job.h.
} program_style;

void program_generate(program *out, uint64_t seed, size_t steps, program_style style);

// A node with other parameters, which `seed` picks among those that an executable graph must take.
step program_vary_node(const program *in, step node, uint32_t seed);

// Makes a failing program as small and plain as it can while `fails` still holds.
void program_shrink(program *failing, bool (*fails)(const program *candidate, void *context),
                    void *context);

#endif  // HIPTEST_SUPPORT_PROGRAM_PROGRAM_H_
