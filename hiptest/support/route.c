#include "hiptest/support/route.h"

typedef enum {
  SYNC,
  BESIDE_A_GATE,
  QUEUED,
  CAPTURED,
  CLONED,
  CHILD,
  UPDATED,
  NODE,
  NODE_SET,
  EXECUTABLE_SET
} method;

typedef struct {
  const char *name;
  method method;
  const char *stream;
} route_kind;

static const route_kind KINDS[] = {
    {"sync", SYNC, "created"},
    {"beside_gate", BESIDE_A_GATE, "background"},
    {"created", QUEUED, "created"},
    {"non_blocking", QUEUED, "non_blocking"},
    {"per_thread", QUEUED, "per_thread"},
    {"null", QUEUED, "null"},
    {"captured", CAPTURED, "created"},
    {"cloned", CLONED, "non_blocking"},
    {"child", CHILD, "non_blocking"},
    {"updated", UPDATED, "created"},
    {"node", NODE, "created"},
    {"node_set", NODE_SET, "non_blocking"},
    {"executable_set", EXECUTABLE_SET, "non_blocking"},
};

// The kernels around a batch touch this many rows, of this many bytes, spread over what it uses.
enum { SAMPLE_SIDE = 64 };

enum { MAX_QUEUED_ROWS = 256 };

// Up to about this size, a call takes the same time whatever it moves.
enum { SMALL_CALL_BYTES = 32 << 10 };

struct ht_route {
  ht_test *test;
  method method;
  hipStream_t stream;
  ht_buffer *seen_after;
  size_t batches;
};

typedef struct {
  const ht_form *form;
  const ht_operation *ops;
  size_t count;
  ht_store *dst, *src;
} batch;

ht_route *ht_route_new(ht_test *t, const char *name) {
  const route_kind *kind =
      &KINDS[ht_find_row(t, "route", name, KINDS, sizeof *KINDS, HT_COUNT(KINDS))];
  ht_route *route = ht_alloc(t, 1, sizeof *route);
  *route =
      (ht_route){t, kind->method, ht_stream(t, kind->stream),
                 .seen_after = ht_buffer_1d(t, HT_PINNED, HT_EXACT, SAMPLE_SIDE * SAMPLE_SIDE)};
  return route;
}

void ht_issue(ht_test *t, const ht_form *form, const ht_operation *op, ht_target to) {
  const hipError_t status = form->issue(op, to);
  if (status != hipSuccess) ht_name_subcase(t, op);
  HT_STATUS_OF(ht_last_scenario_call(), status, hipSuccess);
}

static _Noreturn void fail_to_match(ht_test *t, const char *name, ht_buffer *buffer) {
  ht_expect_model(HT_HERE, name, buffer);
  ht_fail(HT_HERE, "the %s was right on a second reading, so a write landed late", name);
}

// A failure names the operation whose box is nearest to the first bad byte.
static void expect_destination(ht_test *t, const batch *work) {
  ht_buffer *destination = ht_store_fetch(t, work->dst);
  ptrdiff_t first_bad;
  ht_count_check(t);
  if (ht_matches_model(destination, &first_bad)) return;
  const ht_operation *op = work->ops, *last = op + work->count - 1;
  while (op < last &&
         2 * first_bad >= (ptrdiff_t)(ht_side_end(op->dst, op->extent) + ht_side_begin(op[1].dst)))
    op++;
  ht_name_subcase(t, op);
  fail_to_match(t, "destination", destination);
}

static void expect_source(ht_test *t, const batch *work) {
  ht_buffer *source = ht_store_fetch(t, work->src);
  ptrdiff_t first_bad;
  ht_count_check(t);
  if (!ht_matches_model(source, &first_bad)) fail_to_match(t, "source", source);
}

static bool kernels_can_write(const ht_store *store) {
  return store && store->buffer->memory != HT_PAGEABLE && !store->is_constant;
}

static ht_buffer sample(ht_side first, ht_side last, hipExtent last_extent) {
  const size_t begin = ht_side_begin(first), size = ht_side_end(last, last_extent) - begin;
  const size_t rows = size < SAMPLE_SIDE * SAMPLE_SIDE ? 1 : SAMPLE_SIDE;
  const ht_buffer *whole = first.store->buffer;
  return (ht_buffer){.ptr = (char *)whole->ptr + begin,
                     .model = whole->model + begin,
                     .memory = whole->memory,
                     .width = rows == 1 ? size : SAMPLE_SIDE,
                     .height = rows,
                     .depth = 1,
                     .pitch = size / rows};
}

static ht_buffer sample_of_destination(const batch *work) {
  const ht_operation *last = &work->ops[work->count - 1];
  return sample(work->ops->dst, last->dst, last->extent);
}

static void scribble_on_source(ht_test *t, const batch *work, hipStream_t stream) {
  if (!kernels_can_write(work->src)) return;
  const ht_operation *last = &work->ops[work->count - 1];
  ht_buffer source = sample(work->ops->src, last->src, last->extent);
  ht_scribble(t, &source, stream);
}

// An operation that runs early is overwritten, or reads what is stale.
static void queue_kernels_before(ht_test *t, const batch *work, hipStream_t stream) {
  scribble_on_source(t, work, stream);
  if (!kernels_can_write(work->dst)) return;
  ht_buffer destination = sample_of_destination(work);
  ht_scribble(t, &destination, stream);
}

// One that runs late is missing from the snapshot, or reads what came after it.
static void queue_kernels_after(ht_route *route, const batch *work, hipStream_t stream) {
  ht_test *t = route->test;
  if (kernels_can_write(work->dst)) {
    ht_buffer destination = sample_of_destination(work), seen = *route->seen_after;
    seen.width = seen.pitch = destination.width;
    seen.height = destination.height;
    ht_snapshot(t, &seen, &destination, stream);
  }
  scribble_on_source(t, work, stream);
}

static bool is_managed(const ht_store *store) {
  return store && store->buffer->memory == HT_MANAGED;
}

// A runtime may queue a fill slice by slice, and a copy row by row.
static bool may_fill_the_queue(const batch *work) {
  for (const ht_operation *op = work->ops; op < work->ops + work->count; op++) {
    if (op->extent.depth > HT_MAX_BATCH) return true;
    if (work->src && op->extent.height * op->extent.depth > MAX_QUEUED_ROWS) return true;
  }
  return false;
}

// CUDA's "API synchronization behavior" lets these hold up the host, Async or not. So may any call
// that runs out of queue, as one with a list of copies can.
static bool may_block(const batch *work) {
  return work->form->waits_for_its_stream || work->form->issue_list || ht_is_pageable(work->dst) ||
         ht_is_pageable(work->src) || (ht_is_on_host(work->dst) && ht_is_on_host(work->src)) ||
         (work->src && (is_managed(work->dst) || is_managed(work->src))) ||
         may_fill_the_queue(work);
}

// A synchronous call has finished with host memory when it returns (CUDA's "API synchronization
// behavior"). An Async one has, if the memory is not pinned (HIP's note on hipMemcpyAsync).
static void expect_host_memory_is_released(ht_test *t, const batch *work, bool is_synchronous) {
  if (!is_synchronous && !work->form->releases_pageable) return;
  bool (*is_released)(const ht_store *) = is_synchronous ? ht_is_on_host : ht_is_pageable;
  ht_variant(t, "as the call returns");
  if (is_released(work->dst)) expect_destination(t, work);
  if (is_released(work->src) && work->src != work->dst) ht_renoise(work->src->buffer);
  ht_variant(t, "%s", "");
}

// The function that has just taken the batch is the one under test.
static void blame_last_call(ht_test *t) {
  ht_subject(t, "%s", ht_last_scenario_call());
}

static void issue_batch(ht_test *t, const batch *work, ht_target to, ht_gate *gate) {
  if (work->form->issue_list) {
    ht_gate_renew(gate);
    const hipError_t status = work->form->issue_list(work->ops, work->count, to.stream);
    HT_STATUS_OF(ht_last_scenario_call(), status, hipSuccess);
    return;
  }
  for (size_t i = 0; i < work->count; i++) {
    ht_gate_renew(gate);
    ht_issue(t, work->form, &work->ops[i], to);
  }
}

static size_t kind_of(const ht_store *store) {
  return !store ? 0 : store->array ? 1 : 2 + store->buffer->memory;
}

// What a call took in this process's last such batch, once the gate had opened. It is 0 at first.
static double *seconds_a_call(const batch *work, bool is_sync) {
  enum { DIMENSIONS = 3, KINDS_OF_STORE = 3 + HT_PAGEABLE, SIZES = 64 };
  static double seconds[2][DIMENSIONS][KINDS_OF_STORE][KINDS_OF_STORE][SIZES];
  size_t bytes = 0;
  for (const ht_operation *op = work->ops; op < work->ops + work->count; op++)
    bytes += op->extent.width * op->extent.height * op->extent.depth;
  const int size = __builtin_clzll(bytes / work->count | SMALL_CALL_BYTES);
  return &seconds[is_sync][work->form->dimensions - 1][kind_of(work->dst)][kind_of(work->src)]
                 [size];
}

// Runs the batch in the stream's order, directly or as an executable graph.
static void run(ht_route *route, const batch *work, hipStream_t stream, hipGraphExec_t executable) {
  ht_test *t = route->test;
  const bool is_sync = route->method == SYNC || route->method == BESIDE_A_GATE;
  const bool is_held = !is_sync && !may_block(work);
  double *pace = seconds_a_call(work, is_sync);
  ht_gate *gate = is_held ? ht_gate_close(t, stream) : ht_gate_hold_each_call(t, stream, *pace);
  queue_kernels_before(t, work, stream);
  // This can take longer than a paced gate would wait, so it comes before the gate's time starts.
  for (size_t i = 0; i < work->count; i++) ht_model_operation(&work->ops[i]);
  const ht_target to = {.verb = is_sync ? HT_CALL : HT_QUEUE, .stream = stream};
  if (!executable) {
    issue_batch(t, work, to, gate);
    blame_last_call(t);
  }
  ht_gate_renew(gate);
  if (executable) {
    HT_OK(hipGraphLaunch(executable, stream));
  } else {
    expect_host_memory_is_released(t, work, is_sync || work->form->waits_for_its_stream);
  }
  queue_kernels_after(route, work, stream);
  if (is_held) {
    ht_buffer *destination = work->dst->buffer;
    if (!work->dst->array)
      HT_BLAMING(executable ? "hipGraphLaunch" : NULL, HT_EXPECT_UNTOUCHED(destination));
    ht_gate_open(gate);
  }
  HT_OK(hipStreamSynchronize(stream));
  if (is_sync) HT_OK(hipStreamSynchronize(NULL));  // No kernel need have followed the calls.
  if (!is_held) *pace = ht_gate_seconds_open(gate) / (double)work->count;

  expect_destination(t, work);
  if (work->src) expect_source(t, work);
  HT_EXPECT_MODEL(route->seen_after);
}

static ht_store *decoy_of(ht_test *t, ht_store *store) {
  if (store && !store->decoy) {
    store->decoy =
        ht_store_of(t, ht_buffer_1d(t, store->buffer->memory, HT_EXACT, store->buffer->width));
  }
  return store ? store->decoy : NULL;
}

// What a graph is built with before it is changed. It differs wherever the change may: CUDA lets an
// executable graph take new addresses and values, and a new length for a 1D copy.
static batch decoys(ht_route *route, const batch *work) {
  ht_test *t = route->test;
  ht_operation *ops = ht_alloc(t, work->count, sizeof *ops);
  for (size_t i = 0; i < work->count; i++) {
    ops[i] = work->ops[i];
    ops[i].dst.store = decoy_of(t, work->dst);
    ops[i].src.store = decoy_of(t, work->src);
    ops[i].value = ~ops[i].value;
    if (route->method == NODE_SET)
      ops[i].extent = make_hipExtent(work->src ? 1 : ops[i].element_size, 1, 1);
    if (work->src && work->form->dimensions == 1)
      ops[i].extent.width = (ops[i].extent.width + 1) / 2;
  }
  return (batch){work->form, ops, work->count, ops->dst.store, ops->src.store};
}

static hipGraph_t capture(ht_test *t, const batch *work, hipStream_t stream) {
  hipGraph_t graph;
  HT_OK(hipStreamBeginCapture(stream, hipStreamCaptureModeGlobal));
  for (size_t i = 0; i < work->count; i++)
    ht_issue(t, work->form, &work->ops[i], (ht_target){.verb = HT_QUEUE, .stream = stream});
  blame_last_call(t);
  HT_OK(hipStreamEndCapture(stream, &graph));
  return graph;
}

// New nodes form a chain.
static void put_nodes(ht_test *t, const batch *work, ht_target to, hipGraphNode_t *nodes) {
  for (size_t i = 0; i < work->count; i++) {
    to.node = &nodes[i];
    to.after = i ? &nodes[i - 1] : NULL;
    to.after_count = i > 0;
    ht_issue(t, work->form, &work->ops[i], to);
  }
  blame_last_call(t);
}

// A clone and a child are copies, so the original can go at once.
static hipGraph_t wrap(ht_test *t, hipGraph_t original, method how) {
  hipGraph_t graph;
  hipGraphNode_t child;
  if (how == CLONED) {
    HT_OK(hipGraphClone(&graph, original));
  } else {
    HT_OK(hipGraphCreate(&graph, 0));
    HT_OK(hipGraphAddChildGraphNode(&child, graph, NULL, 0, original));
  }
  blame_last_call(t);
  HT_OK(hipGraphDestroy(original));
  return graph;
}

static void update(ht_test *t, hipGraphExec_t executable, hipGraph_t graph) {
  hipGraphNode_t bad_node;
  hipGraphExecUpdateResult result;
  HT_OK(hipGraphExecUpdate(executable, graph, &bad_node, &result));
  blame_last_call(t);
  HT_EXPECT_EQ(result, hipGraphExecUpdateSuccess);
  HT_OK(hipGraphDestroy(graph));
}

static hipGraphExec_t build(ht_route *route, const batch *work) {
  ht_test *t = route->test;
  const method how = route->method;
  const bool is_changed = how == UPDATED || how == NODE_SET || how == EXECUTABLE_SET;
  const batch first = is_changed ? decoys(route, work) : *work;
  hipGraph_t graph;
  hipGraphNode_t nodes[HT_MAX_BATCH];
  if (how >= NODE) {
    HT_OK(hipGraphCreate(&graph, 0));
    put_nodes(t, &first, (ht_target){.verb = HT_ADD_NODE, .graph = graph}, nodes);
  } else {
    graph = capture(t, &first, route->stream);
  }
  if (how == CLONED || how == CHILD) graph = wrap(t, graph, how);
  if (how == NODE_SET) put_nodes(t, work, (ht_target){.verb = HT_SET_NODE}, nodes);
  hipGraphExec_t executable;
  HT_OK(hipGraphInstantiate(&executable, graph, NULL, NULL, 0));
  if (how == UPDATED) update(t, executable, capture(t, work, route->stream));
  if (how == EXECUTABLE_SET)
    put_nodes(t, work, (ht_target){.verb = HT_SET_EXECUTABLE, .executable = executable}, nodes);
  HT_OK(hipGraphDestroy(graph));
  return executable;
}

static void renoise(ht_test *t, const batch *work) {
  ht_store_renoise(t, work->dst);
  ht_store_renoise(t, work->src);
}

// Building a graph runs nothing. Each launch, in any stream, works on what memory holds by then.
static void replay(ht_route *route, const batch *work) {
  ht_test *t = route->test;
  ht_variant(t, "building the graph");
  hipGraphExec_t executable = build(route, work);
  HT_OK(hipDeviceSynchronize());
  expect_destination(t, work);
  for (size_t launch = 1; launch <= ht_budget(t, 2, 5); launch++) {
    ht_variant(t, "launch %zu", launch);
    if (launch > 1) renoise(t, work);
    run(route, work, launch % 2 ? route->stream : NULL, executable);
  }
  if (work->dst->decoy) HT_EXPECT_MODEL(work->dst->decoy->buffer);
  HT_OK(hipGraphExecDestroy(executable));
  ht_variant(t, "%s", "");
}

void ht_submit(ht_route *route, const ht_form *form, const ht_operation *ops, size_t count) {
  ht_test *t = route->test;
  const batch work = {form, ops, count, ops->dst.store, ops->src.store};
  renoise(t, &work);
  if (route->method == SYNC) {
    // A synchronous call is in the null stream, and so in order with every blocking stream too.
    run(route, &work, route->batches++ % 2 ? NULL : route->stream, NULL);
  } else if (route->method == BESIDE_A_GATE) {
    // But it never waits for a non-blocking one.
    ht_gate *gate = ht_gate_close(t, route->stream);
    run(route, &work, NULL, NULL);
    ht_gate_open(gate);
  } else if (route->method == QUEUED) {
    run(route, &work, route->stream, NULL);
  } else {
    replay(route, &work);
  }
}
