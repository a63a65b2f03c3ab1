// Nothing that a stream keeps in a ring or a counter overflows.
#include "hiptest/endurance/kit/step.h"
#include "hiptest/memory/allocation/allocators.h"
#include "hiptest/support/owned.h"

static size_t steps_of(ht_test *t, const step_kind *step) {
  return many(t, step->is_basic ? PAST_16_BITS : PAST_12_BITS, PAST_16_BITS);
}

// The stream is held at first, so that its queue fills.

// Each of many operations runs once, in its turn, with its own arguments.
// Source: HIP's stream semantics, which set no limit on the count.
HT_SCENARIO(many_queued) {
  const step_kind *step = step_named(t, ht_axis(t, "step"));
  board *b = board_for(t, step, steps_of(t, step));
  b->is_chained = true;
  pen *p = pen_new(t, step, b, ht_stream(t, "created"));
  ht_gate_hold(t, p->stream, 10);
  for (size_t i = 0; i < b->count; i++) take_step(p, QUEUED, i);
  HT_OK(hipStreamSynchronize(p->stream));
  board_expect(t, b, b->count);
}

// Each of very many operations runs once with its own arguments. That holds in the null and
// per-thread streams, for blocking calls, in a new stream or graph for each, and for changes to one
// graph.
// Source: HIP's stream and graph semantics, which set no limit on the count.
HT_SCENARIO(many_steps) {
  const step_kind *step = step_named(t, ht_axis(t, "step"));
  const bool is_stream = ht_axis_is(t, "via", "null") || ht_axis_is(t, "via", "per_thread");
  const route via = is_stream ? QUEUED : route_named(t, ht_axis(t, "via"));
  const bool is_new = via & (NEW_STREAM | CAPTURED | NEW_NODE);
  const bool is_cheap = via == EXECUTABLE_SET && !step->form;
  board *b = board_for(t, step,
                       many(t,
                            is_cheap ? PAST_16_BITS
                            : is_new ? 1100
                                     : PAST_12_BITS,
                            is_new || step->from == HT_PAGEABLE ? 2 * PAST_12_BITS : PAST_16_BITS));
  b->is_chained = via != NEW_STREAM;
  pen *p = pen_new(t, step, b, ht_stream(t, is_stream ? ht_axis(t, "via") : "created"));
  for (size_t i = 0; i < b->count; i++) take_step(p, via, i);
  HT_OK(hipDeviceSynchronize());
  board_expect(t, b, b->count);
  expect_runtime_works(t);
}

// Returns whether the graph had room, and so ran.
static bool capture_and_run(ht_test *t, const step_kind *step, size_t count) {
  board *b = board_for(t, step, count);
  b->is_chained = true;
  pen *p = pen_new(t, step, b, ht_stream(t, "created"));
  hipGraph_t graph = NULL;
  HT_OK(hipStreamBeginCapture(p->stream, hipStreamCaptureModeGlobal));
  for (size_t i = 0; i < count; i++) take_step(p, QUEUED, i);
  HT_OK(hipStreamEndCapture(p->stream, &graph));
  ht_own_graph(t, graph);
  HT_OK(hipStreamSynchronize(p->stream));
  board_expect(t, b, 0);
  hipGraphExec_t executable = instantiate_if_room(t, graph, count);
  if (!executable) return false;
  HT_OK(hipGraphLaunch(executable, p->stream));
  HT_OK(hipStreamSynchronize(p->stream));
  board_expect(t, b, count);
  return true;
}

// A capture of very many operations keeps them all, and their order. Instantiating it may fail for
// want of memory, and a shorter one must then run.
// Source: HIP's graph documentation, which sets no limit on the count.
HT_SCENARIO(many_captured) {
  const step_kind *step = step_named(t, ht_axis(t, "step"));
  const bool is_cheap = ht_axis_is(t, "step", "kernel");
  size_t count = many(t, is_cheap ? PAST_16_BITS : PAST_12_BITS, PAST_16_BITS);
  while (!capture_and_run(t, step, count)) count /= 2;
}

static void count_on_host(void *count) {
  ++*(size_t *)count;
}

// Every launch of one executable graph runs all of it.
// Source: HIP's graph documentation, which sets no limit on the count.
HT_SCENARIO(many_relaunches) {
  ht_subject(t, "hipGraphLaunch");
  const bool has_host_node = ht_axis_either(t, "graph", "with_host_node", "kernels");
  const size_t launches =
      many(t, has_host_node ? 1100 : PAST_16_BITS, has_host_node ? PAST_12_BITS : PAST_16_BITS);
  board *b = board_new(t, HT_DEVICE, HT_PAGEABLE, 2);
  size_t *calls = ht_alloc(t, 1, sizeof *calls);
  hipGraph_t graph = NULL;
  hipGraphNode_t nodes[3];
  HT_OK(hipGraphCreate(&graph, 0));
  ht_own_graph(t, graph);
  for (size_t i = 0; i < 2; i++)
    HT_OK(put_mark_node(b, i,
                        (ht_target){HT_ADD_NODE, .graph = graph, .after = i ? nodes : NULL,
                                    .after_count = i, .node = &nodes[i]}));
  if (has_host_node)
    HT_OK(hipGraphAddHostNode(&nodes[2], graph, &nodes[1], 1,
                              &(hipHostNodeParams){count_on_host, calls}));
  hipGraphExec_t executable = NULL;
  HT_OK(hipGraphInstantiate(&executable, graph, NULL, NULL, 0));
  ht_own_executable(t, executable);
  hipStream_t stream = ht_stream(t, "created");
  for (size_t i = 0; i < launches; i++) HT_OK(hipGraphLaunch(executable, stream));
  HT_OK(hipStreamSynchronize(stream));
  // A mark is odd, so no other number of launches gives the same sum.
  ht_buffer *cells = b->cells->buffer;
  for (size_t i = 0; i < 2; i++) ((unsigned *)cells->model)[i] = mark_of(b, i) * launches;
  HT_EXPECT_MODEL(cells);
  HT_EXPECT_EQ(*calls, has_host_node ? launches : 0);
}

// More than 8192 once faulted (vllm-project/vllm pull 43018).

// Every copy of a long batch arrives.
// Source: HIP's header, on hipMemcpyBatchAsync and hipMemcpy3DBatchAsync.
HT_SCENARIO(many_in_batch) {
  enum { WORDS = 4 };
  const size_t counts[] = {by_effort(t, 9, 8193, 8193), by_effort(t, 17, 20000, 20000),
                           many(t, 1025, PAST_16_BITS)};
  const size_t most = counts[1] > counts[2] ? counts[1] : counts[2];
  const bool is_flat = ht_axis_either(t, "call", "batch_1d", "batch_3d");
  board *b = board_new(t, HT_DEVICE, ht_memory_named(t, ht_axis(t, "memory")), most * WORDS);
  void **dsts = ht_alloc(t, most, sizeof *dsts), **srcs = ht_alloc(t, most, sizeof *srcs);
  size_t *sizes = ht_alloc(t, most, sizeof *sizes), first = 0, failed;
  hipMemcpy3DBatchOp *boxes = ht_alloc(t, most, sizeof *boxes);
  for (size_t i = 0; i < most; i++) {
    dsts[i] = cell_at(b, i * WORDS);
    srcs[i] = (unsigned *)b->marks->buffer->ptr + i * WORDS;
    sizes[i] = WORDS * sizeof(unsigned);
    boxes[i] =
        (hipMemcpy3DBatchOp){.dst = {hipMemcpyOperandTypePointer, .op.ptr = {.ptr = dsts[i]}},
                             .src = {hipMemcpyOperandTypePointer, .op.ptr = {.ptr = srcs[i]}},
                             .extent = make_hipExtent(sizes[i], 1, 1),
                             .srcAccessOrder = hipMemcpySrcAccessOrderStream};
  }
  hipMemcpyAttributes in_order = {.srcAccessOrder = hipMemcpySrcAccessOrderStream};
  hipStream_t stream = ht_stream(t, "created");
  for (size_t i = 0; i < HT_COUNT(counts); i++) {
    ht_variant(t, "%zu copies", counts[i]);
    HT_OK(is_flat ? hipMemcpyBatchAsync(dsts, srcs, sizes, counts[i], &in_order, &first,
                                        HT_BATCH_ATTRIBUTE_COUNT, &failed, stream)
                  : hipMemcpy3DBatchAsync(counts[i], boxes, &failed, 0, stream));
    HT_OK(hipStreamSynchronize(stream));
    board_expect(t, b, counts[i] * WORDS);
  }
}

// Every write arrives in each of many batches of 255 values.
// Source: HIP's header, on hipStreamBatchMemOp, which allows fewer than 256 steps.
HT_SCENARIO(many_values_in_batch) {
  enum { LONGEST = 255 };
  board *b = board_new(t, HT_PINNED, HT_PAGEABLE, LONGEST * by_effort(t, 1, 275, 1000));
  hipStream_t stream = ht_stream(t, "created");
  for (size_t first = 0; first < b->count; first += LONGEST) {
    hipStreamBatchMemOpParams writes[LONGEST] = {0};
    for (size_t i = 0; i < LONGEST; i++) {
      writes[i].writeValue.operation = hipStreamMemOpWriteValue32;
      writes[i].writeValue.address = (hipDeviceptr_t)cell_at(b, first + i);
      writes[i].writeValue.value = mark_of(b, first + i);
    }
    HT_OK(hipStreamBatchMemOp(stream, LONGEST, writes, 0));
  }
  HT_OK(hipStreamSynchronize(stream));
  board_expect(t, b, b->count);
  expect_runtime_works(t);
}
