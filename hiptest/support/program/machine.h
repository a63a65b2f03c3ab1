// The state of a running program, for the files that carry out its steps.
#ifndef HIPTEST_SUPPORT_PROGRAM_MACHINE_H_
#define HIPTEST_SUPPORT_PROGRAM_MACHINE_H_

#include "hiptest/common/extents.h"
#include "hiptest/support/program/execute.h"
#include "hiptest/support/program/job.h"

// Graphs are captured in two streams of their own, after the program's.
enum { ORIGIN = STREAMS, BRANCH, ALL_STREAMS, NOBODY = -1, MAX_NODES = 12 };

typedef struct {
  unsigned uses[BUFFERS];
} history;

typedef struct {
  hipGraph_t graph;
  hipGraphExec_t executable;  // Null until a step needs it.
  hipGraphNode_t nodes[MAX_NODES];
  step work[MAX_NODES], executable_work[MAX_NODES];
  bool is_disabled[MAX_NODES];
  int count;
} built_graph;

// What the threads share. Steps that touch the same buffer, event or graph take turns.
struct world {
  const program *source;
  transcript *out;
  unsigned stall_microseconds;
  hipStream_t s[ALL_STREAMS];
  hipMemPool_t pool;
  unsigned char *b[BUFFERS], *model[BUFFERS];
  ht_extent extents[BUFFERS];  // So that a deliberate fault can stay inside the buffers.
  int last_user[BUFFERS];      // The stream that each buffer's next user must wait for.
  history issued;
  hipEvent_t e[EVENTS];
  history recorded[EVENTS];
  built_graph graphs[GRAPHS];
  job jobs[MAX_STEPS];
};

// One thread. Its histories hold only what it can know however the threads interleave, so that the
// printed program is as valid as the run was.
typedef struct {
  world *world;
  transcript log;
  history before[ALL_STREAMS], finished;
  hipEvent_t event;
  hipGraphExec_t retired[MAX_STEPS];
  size_t retired_count;
  bool is_capturing;
} machine;

// transcript.c

static inline bool has_failed(const machine *m) {
  return *m->log.problem;
}

HT_PRINTF(2) void write_line(machine *m, const char *format, ...);
void judge(machine *m, const char *call, hipError_t status);

// Moves the thread's lines and problem to the program's transcript.
void hand_in_log(machine *m);

// Makes a call and writes it down, unless something has failed.
#define CALL(call, format, ...) \
  (write_line(m, "OK(" format ")", __VA_ARGS__), has_failed(m) ? (void)0 : judge(m, format, call))
#define PLAIN_CALL(call, text) CALL(call, text "%s", "")

// The same for a call that releases something, and so is made even after a failure.
#define RELEASE(call, ...) (write_line(m, __VA_ARGS__), judge(m, #call, call))

#define LIST(...) __VA_ARGS__
#define AT(region) (m->world->b[(region).buffer] + (region).offset)
#define AT_TEXT(region) (region).buffer, (region).offset

// order.c

hipStream_t open_stream(machine *m, int i);
void follow(machine *m, int later, int earlier);
void note_use(machine *m, int buffer, int on);

// Makes the stream's next work follow the last use of a buffer, or of each buffer of `work`.
void hand_over(machine *m, int buffer, int to);
void acquire(machine *m, const step *work, int to);

void wait_for_buffer(machine *m, int buffer);
void run_event_step(machine *m, const step *it);

// buffers.c. Only a buffer from a pool uses the stream `on`.

void open_pool(machine *m);
void allocate(machine *m, int i, int on);
void check_buffer(machine *m, int i);
void free_buffer(machine *m, int i, int on);
void release_buffer(machine *m, int i, int on);

// work.c

void issue(machine *m, const step *it, int on);
void apply_to_model(machine *m, const step *it);
void do_job_on_host(void *argument);

// Sets the job of the program's step `owner`, and returns its index.
int plan_job(machine *m, const step *owner, const step *work);

// capture.c and graphs.c

void run_as_capture(machine *m, const step *steps, size_t count);
void add_node(machine *m, const step *it);
void run_graph_step(machine *m, const step *it);
void drop_graphs_on(machine *m, int buffer);

// execute.c and threads.c

void run_step(machine *m, const step *it);
void run_on_threads(ht_test *t, machine machines[THREADS]);

#endif  // HIPTEST_SUPPORT_PROGRAM_MACHINE_H_
