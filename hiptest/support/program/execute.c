#include "hiptest/support/program/execute.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "hiptest/common/extents.h"

// Graphs are captured in two streams of their own, after the program's.
enum { ORIGIN = STREAMS, BRANCH, ALL_STREAMS, NOBODY = -1 };

typedef struct {
  const program *source;
  transcript *out;
  size_t written;
  unsigned char *b[BUFFERS], *model[BUFFERS];
  ht_extent extents[BUFFERS];  // So that a deliberate fault can stay inside the buffers.
  hipStream_t s[ALL_STREAMS];
  hipEvent_t event;
  hipGraphExec_t executables[MAX_STEPS];
  size_t executable_count;
  int last_user[BUFFERS];  // The stream that each buffer's next user must wait for.
  unsigned allocations;
  useconds_t stall_microseconds;
  bool is_capturing;
} machine;

static bool has_failed(const machine *m) {
  return *m->out->problem;
}

HT_PRINTF(2) static void write_line(machine *m, const char *format, ...) {
  if (has_failed(m) || m->out->is_cut_short) return;
  char line[256];
  va_list arguments;
  va_start(arguments, format);
  vsnprintf(line, sizeof line, format, arguments);
  va_end(arguments);
  const size_t room = TRANSCRIPT_SIZE - m->written;
  m->written += snprintf(m->out->calls + m->written, room, "  %s;\n", line);
  m->out->is_cut_short = m->written >= TRANSCRIPT_SIZE;
}

static void judge(machine *m, hipError_t status) {
  if (status == hipSuccess) return;
  snprintf(m->out->problem, sizeof m->out->problem, "%s returned %s", ht_last_scenario_call(),
           ht_status_name(status));
}

// Makes a call and writes it down, unless something has failed.
#define CALL(call, format, ...) \
  (write_line(m, "OK(" format ")", __VA_ARGS__), has_failed(m) ? (void)0 : judge(m, call))
#define PLAIN_CALL(call, text) CALL(call, "%s", text)

static hipStream_t stream(machine *m, int i) {
  if (i > 0 && !m->s[i]) {
    const unsigned flags = i == 1 ? hipStreamDefault : hipStreamNonBlocking;
    CALL(hipStreamCreateWithFlags(&m->s[i], flags), "hipStreamCreateWithFlags(&s[%d], %s)", i,
         i == 1 ? "hipStreamDefault" : "hipStreamNonBlocking");
  }
  return m->s[i];
}

static void follow(machine *m, int later, int earlier) {
  if (earlier == NOBODY || earlier == later) return;
  CALL(hipEventRecord(m->event, m->s[earlier]), "hipEventRecord(event, s[%d])", earlier);
  CALL(hipStreamWaitEvent(m->s[later], m->event, 0), "hipStreamWaitEvent(s[%d], event, 0)", later);
}

static void allocate(machine *m, int i) {
  const size_t size = m->source->sizes[i];
  if (m->source->is_pinned[i]) {
    CALL(hipHostMalloc((void **)&m->b[i], size, 0), "hipHostMalloc((void **)&b[%d], %zu, 0)", i,
         size);
  } else {
    CALL(hipMalloc((void **)&m->b[i], size), "hipMalloc((void **)&b[%d], %zu)", i, size);
  }
  m->extents[i] = (ht_extent){.begin = (char *)m->b[i], .size = size};
  if (m->b[i]) ht_extent_add(&m->extents[i]);
  const unsigned seed = ++m->allocations;
  write_line(m, "noise(%d, %zu, %u)", i, size, seed);
  for (unsigned k = 0; k < size; k++) m->model[i][k] = (k + seed * 7919) * 2654435761U >> 21;
  CALL(hipMemcpy(m->b[i], m->model[i], size, hipMemcpyDefault),
       "hipMemcpy(b[%d], model[%d], %zu, hipMemcpyDefault)", i, i, size);
  m->last_user[i] = 0;
}

static void hand_over(machine *m, int last_user[], int buffer, int to) {
  if (!m->b[buffer]) allocate(m, buffer);
  follow(m, to, last_user[buffer]);
  last_user[buffer] = to;
}

static void acquire(machine *m, int last_user[], const step *it, int to) {
  stream(m, to);
  hand_over(m, last_user, it->dst.buffer, to);
  if (it->kind == STEP_COPY) hand_over(m, last_user, it->src.buffer, to);
}

// Calls the function in stream `on`, or its synchronous form.
#define TRANSFER(function, async, format, text_arguments, ...)                 \
  (it->is_sync                                                                 \
       ? CALL(function(__VA_ARGS__), #function "(" format ")", text_arguments) \
       : CALL(async(__VA_ARGS__, m->s[on]), #async "(" format ", s[%d])", text_arguments, on))
#define LIST(...) __VA_ARGS__
#define AT(region) (m->b[(region).buffer] + (region).offset)
#define AT_TEXT(region) (region).buffer, (region).offset

static void issue(machine *m, const step *it, int on) {
  const region dst = it->dst, src = it->src;
  const size_t width = it->width, height = it->height;
  const int value = (int)it->value;
  if (it->fills_words) {
    TRANSFER(hipMemsetD32, hipMemsetD32Async, "(hipDeviceptr_t)(b[%d] + %zu), %d, %zu",
             LIST(AT_TEXT(dst), value, width / 4), (hipDeviceptr_t)AT(dst), value, width / 4);
  } else if (it->kind == STEP_FILL && height == 1) {
    TRANSFER(hipMemset, hipMemsetAsync, "b[%d] + %zu, %d, %zu", LIST(AT_TEXT(dst), value, width),
             AT(dst), value, width);
  } else if (it->kind == STEP_FILL) {
    TRANSFER(hipMemset2D, hipMemset2DAsync, "b[%d] + %zu, %zu, %d, %zu, %zu",
             LIST(AT_TEXT(dst), dst.pitch, value, width, height), AT(dst), dst.pitch, value, width,
             height);
  } else if (height == 1) {
    TRANSFER(hipMemcpy, hipMemcpyAsync, "b[%d] + %zu, b[%d] + %zu, %zu, hipMemcpyDefault",
             LIST(AT_TEXT(dst), AT_TEXT(src), width), AT(dst), AT(src), width, hipMemcpyDefault);
  } else {
    TRANSFER(hipMemcpy2D, hipMemcpy2DAsync,
             "b[%d] + %zu, %zu, b[%d] + %zu, %zu, %zu, %zu, hipMemcpyDefault",
             LIST(AT_TEXT(dst), dst.pitch, AT_TEXT(src), src.pitch, width, height), AT(dst),
             dst.pitch, AT(src), src.pitch, width, height, hipMemcpyDefault);
  }
}

static ht_box box_in_model(const machine *m, ht_buffer *view, region where, const step *it) {
  *view = (ht_buffer){.model = m->model[where.buffer], .pitch = where.pitch};
  return (ht_box){view, where.offset, 0, 0, it->width, it->height, 1};
}

static void apply_to_model(machine *m, const step *it) {
  ht_buffer dst, src;
  if (it->kind == STEP_COPY) {
    write_line(m, "copy(model[%d] + %zu, %zu, model[%d] + %zu, %zu, %zu, %zu)", AT_TEXT(it->dst),
               it->dst.pitch, AT_TEXT(it->src), it->src.pitch, it->width, it->height);
    ht_model_copy(box_in_model(m, &dst, it->dst, it), box_in_model(m, &src, it->src, it));
  } else {
    const uint32_t word = it->fills_words ? it->value : it->value * 0x01010101U;
    write_line(m, "fill(model[%d] + %zu, %zu, %#xu, %zu, %zu)", AT_TEXT(it->dst), it->dst.pitch,
               word, it->width, it->height);
    ht_model_fill_elements(box_in_model(m, &dst, it->dst, it), word, 4);
  }
}

// The first step is the graph's one root, and the rest keep to their sides of a fork. The graph is
// launched in the first step's stream, and lives until the program ends. graph_roots_wait and
// graph_destroyed_in_flight check the other ways.
static void run_as_graph(machine *m, const step *steps, size_t count) {
  const int on = steps->stream;
  int captured_user[BUFFERS];
  for (int i = 0; i < BUFFERS; i++) captured_user[i] = NOBODY;
  for (size_t i = 0; i < count; i++) acquire(m, m->last_user, &steps[i], on);
  stream(m, ORIGIN);
  stream(m, BRANCH);
  hipGraph_t graph = NULL;
  hipGraphExec_t executable = NULL;
  CALL(hipStreamBeginCapture(m->s[ORIGIN], hipStreamCaptureModeGlobal),
       "hipStreamBeginCapture(s[%d], hipStreamCaptureModeGlobal)", ORIGIN);
  m->is_capturing = !has_failed(m);
  bool forks = false;
  for (size_t i = 1; i < count; i++) forks |= steps[i].stream % 2;
  for (size_t i = 0; i < count; i++) {
    const int side = i == 0 ? ORIGIN : ORIGIN + steps[i].stream % 2;
    if (i == 1 && forks) follow(m, BRANCH, ORIGIN);
    acquire(m, captured_user, &steps[i], side);
    issue(m, &steps[i], side);
  }
  if (forks) follow(m, ORIGIN, BRANCH);
  m->is_capturing &= has_failed(m);
  CALL(hipStreamEndCapture(m->s[ORIGIN], &graph), "hipStreamEndCapture(s[%d], &graph)", ORIGIN);
  PLAIN_CALL(hipGraphInstantiate(&executable, graph, NULL, NULL, 0),
             "hipGraphInstantiate(&executable, graph, NULL, NULL, 0)");
  for (int launch = 0; launch < steps->launches; launch++) {
    CALL(hipGraphLaunch(executable, m->s[on]), "hipGraphLaunch(executable, s[%d])", on);
    for (size_t i = 0; i < count; i++) apply_to_model(m, &steps[i]);
  }
  if (executable) m->executables[m->executable_count++] = executable;
  if (graph) (void)hipGraphDestroy(graph);
}

static void check(machine *m, int i) {
  if (!m->b[i] || has_failed(m)) return;
  const size_t size = m->source->sizes[i];
  unsigned char *seen = m->model[i] + size;
  write_line(m, "memset(seen, ~model[%d][0], %zu)", i, size);
  memset(seen, ~m->model[i][0], size);  // An earlier check may have left the right answer there.
  CALL(hipStreamSynchronize(m->s[m->last_user[i]]), "hipStreamSynchronize(s[%d])", m->last_user[i]);
  CALL(hipMemcpy(seen, m->b[i], size, hipMemcpyDefault),
       "hipMemcpy(seen, b[%d], %zu, hipMemcpyDefault)", i, size);
  write_line(m, "compare(%d, %zu)", i, size);
  if (has_failed(m) || memcmp(seen, m->model[i], size) == 0) return;
  size_t k = 0;
  while (seen[k] == m->model[i][k]) k++;
  snprintf(m->out->problem, sizeof m->out->problem, "b[%d][%zu] is 0x%02x, and should be 0x%02x", i,
           k, seen[k], m->model[i][k]);
}

static hipError_t release(machine *m, int i) {
  void *memory = m->b[i];
  m->b[i] = NULL;
  ht_extent_remove(&m->extents[i]);
  return m->source->is_pinned[i] ? hipHostFree(memory) : hipFree(memory);
}

static void stall(void *microseconds) {
  usleep(*(const useconds_t *)microseconds);
}

// Returns how many steps it took.
static size_t run_step(machine *m, const step *it, const step *end) {
  const int buffer = it->dst.buffer, on = it->is_sync ? 0 : it->stream;
  if (it->launches) {
    size_t count = 1;
    while (it + count < end && it[count].launches) count++;
    run_as_graph(m, it, count);
    return count;
  }
  if (it->kind == STEP_STALL) {
    stream(m, on);
    CALL(hipLaunchHostFunc(m->s[on], stall, &m->stall_microseconds),
         "hipLaunchHostFunc(s[%d], stall, NULL)", on);
  } else if (it->kind == STEP_CHECK) {
    check(m, buffer);
  } else if (it->kind == STEP_FREE && m->b[buffer]) {
    // Freeing waits for the work that still uses the buffer (HIP's header).
    CALL(release(m, buffer), "%s(b[%d])", m->source->is_pinned[buffer] ? "hipHostFree" : "hipFree",
         buffer);
  } else if (it->kind != STEP_FREE) {
    acquire(m, m->last_user, it, on);
    issue(m, it, on);
    apply_to_model(m, it);
  }
  return 1;
}

// After a failure the statuses say nothing new.
static void clean_up(machine *m) {
  hipGraph_t graph = NULL;
  if (m->is_capturing) (void)hipStreamEndCapture(m->s[ORIGIN], &graph);
  if (graph) (void)hipGraphDestroy(graph);
  (void)hipDeviceSynchronize();
  for (size_t i = 0; i < m->executable_count; i++) (void)hipGraphExecDestroy(m->executables[i]);
  for (int i = 0; i < BUFFERS; i++) {
    if (m->b[i]) (void)release(m, i);
    free(m->model[i]);
  }
  for (int i = 0; i < ALL_STREAMS; i++) {
    if (m->s[i]) (void)hipStreamDestroy(m->s[i]);
  }
  if (m->event) (void)hipEventDestroy(m->event);
}

bool program_execute(ht_test *t, const program *source, transcript *out) {
  machine state = {.source = source, .out = out}, *m = &state;
  m->stall_microseconds = (useconds_t)ht_scale_time(t, 300);
  *out = (transcript){0};
  for (int i = 0; i < BUFFERS; i++) {
    // The model, and then room to read the buffer back.
    m->model[i] = calloc(2, source->sizes[i]);
    if (!m->model[i]) abort();
  }
  PLAIN_CALL(hipEventCreateWithFlags(&m->event, hipEventDisableTiming),
             "hipEventCreateWithFlags(&event, hipEventDisableTiming)");
  const step *end = source->steps + source->count;
  for (const step *it = source->steps; it < end && !has_failed(m);) it += run_step(m, it, end);
  for (int i = 0; i < BUFFERS; i++) check(m, i);
  clean_up(m);
  return !has_failed(m);
}
