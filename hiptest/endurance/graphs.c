#include <string.h>
#include <sys/param.h>

#include "hiptest/endurance/kit/board.h"
#include "hiptest/support/owned.h"

typedef struct {
  board *board;
  hipGraph_t graph;
  hipGraphNode_t *nodes;  // One for each cell, and one for a census.
  size_t count;
  hipStream_t stream;
} build;

static hipGraph_t new_graph(ht_test *t) {
  hipGraph_t graph = NULL;
  HT_OK(hipGraphCreate(&graph, 0));
  return graph;
}

static build start(ht_test *t, size_t count) {
  return (build){board_new(t, HT_DEVICE, HT_PAGEABLE, count), ht_own_graph(t, new_graph(t)),
                 ht_alloc(t, count + 1, sizeof(hipGraphNode_t)), count, ht_stream(t, "created")};
}

static void add(ht_test *t, const build *it, size_t index, const hipGraphNode_t *after) {
  HT_OK(put_mark_node(it->board, index,
                      (ht_target){HT_ADD_NODE, .graph = it->graph, .after = after,
                                  .after_count = after != NULL, .node = &it->nodes[index]}));
}

static void add_chain(ht_test *t, const build *it) {
  it->board->is_chained = true;
  for (size_t i = 0; i < it->count; i++) add(t, it, i, i ? &it->nodes[i - 1] : NULL);
}

#define EXPECT_COUNT(query, expected, ...)                                                        \
  do {                                                                                            \
    size_t found = SIZE_MAX;                                                                      \
    HT_OK(query(__VA_ARGS__, &found));                                                            \
    HT_EXPECT(found == (expected), #query " counts %zu, and not %zu", found, (size_t)(expected)); \
  } while (0)

static hipGraphExec_t instantiate(ht_test *t, const build *it, hipGraph_t graph) {
  return instantiate_if_room(t, graph, it->count);
}

// This and each shape return whether the graph had room, and so ran.
static bool expect_run(ht_test *t, const build *it, hipGraphExec_t executable, size_t marked) {
  if (!executable) return false;
  HT_OK(hipGraphLaunch(executable, it->stream));
  HT_OK(hipStreamSynchronize(it->stream));
  board_expect(t, it->board, marked);
  return true;
}

// Instantiation once recursed along the edges (ROCm/rocm-systems pull 2876).
static bool chain(ht_test *t, size_t count) {
  const build it = start(t, count);
  add_chain(t, &it);
  EXPECT_COUNT(hipGraphGetEdges, it.count - 1, it.graph, NULL, NULL);
  hipGraphNode_t *listed = ht_alloc(t, it.count, sizeof(hipGraphNode_t));
  size_t length = count;
  HT_OK(hipGraphGetNodes(it.graph, listed, &length));
  uint64_t difference = count - length;
  for (size_t i = 0; i < it.count; i++)
    difference += ht_noise((uintptr_t)listed[i], 0) - ht_noise((uintptr_t)it.nodes[i], 0);
  HT_EXPECT(!difference, "the %zu nodes that are listed are not the %zu that were added", length,
            it.count);
  return expect_run(t, &it, instantiate(t, &it, it.graph), it.count);
}

// The nodes are made last first, so only the edges of one long list can order them.
static bool edge_list(ht_test *t, size_t count) {
  const build it = start(t, count);
  it.board->is_chained = true;
  for (size_t i = it.count; i-- > 0;) add(t, &it, i, NULL);
  EXPECT_COUNT(hipGraphGetRootNodes, it.count, it.graph, NULL);
  HT_OK(hipGraphAddDependencies(it.graph, it.nodes, it.nodes + 1, it.count - 1));
  EXPECT_COUNT(hipGraphGetEdges, it.count - 1, it.graph, NULL, NULL);
  EXPECT_COUNT(hipGraphGetRootNodes, 1, it.graph, NULL);
  hipGraphExec_t executable = instantiate(t, &it, it.graph);
  for (int launch = 0; launch < 2; launch++) expect_run(t, &it, executable, it.count);
  return executable;
}

// A kernel node that adds to a word if an earlier one is not 0.
static hipGraphNode_t add_sign(ht_test *t, hipGraph_t graph, const hipGraphNode_t *after,
                               unsigned *word, const unsigned *earlier, unsigned amount) {
  void *arguments[] = {&word, &earlier, &amount};
  const hipKernelNodeParams work = kernel_work(mark_kernel(), arguments);
  hipGraphNode_t node = NULL;
  HT_OK(hipGraphAddKernelNode(&node, graph, after, after != NULL, &work));
  return node;
}

static void add_census(ht_test *t, const build *it, hipGraphNode_t *node,
                       const hipGraphNode_t *after, size_t after_count, unsigned *total) {
  void *arguments[] = {&total, &it->board->cells->buffer->ptr, &(unsigned){it->count}};
  const hipKernelNodeParams census = kernel_work(census_kernel(), arguments);
  HT_OK(hipGraphAddKernelNode(node, it->graph, after, after_count, &census));
}

// Every node comes after the first, and a census comes after them all.
static bool fan(ht_test *t, size_t count) {
  const build it = start(t, count);
  ht_buffer *seen = ht_buffer_1d(t, HT_DEVICE, HT_GUARDED, sizeof(unsigned));
  add(t, &it, 0, NULL);
  for (size_t i = 1; i < count; i++)
    it.nodes[i] = add_sign(t, it.graph, it.nodes, cell_at(it.board, i), cell_at(it.board, 0),
                           mark_of(it.board, i));
  add_census(t, &it, &it.nodes[count], it.nodes + 1, count - 1, seen->ptr);
  EXPECT_COUNT(hipGraphNodeGetDependentNodes, count - 1, it.nodes[0], NULL);
  EXPECT_COUNT(hipGraphNodeGetDependencies, count - 1, it.nodes[count], NULL);
  if (!expect_run(t, &it, instantiate(t, &it, it.graph), count)) return false;
  *(unsigned *)seen->model += count;
  HT_EXPECT_MODEL(seen);
  return true;
}

// A node of each kind takes a long list of dependencies. The last of those is a census of the
// others, so it ends last, and each join leaves a sign of whether it waited for that.
static bool joins(ht_test *t, size_t count) {
  enum { CENSUS, COPIED, IN_CHILD, AFTER_EMPTY, AFTER_RECORD, SIGNS };
  const build it = start(t, count);
  ht_buffer *signs = ht_buffer_1d(t, HT_DEVICE, HT_GUARDED, SIGNS * sizeof(unsigned));
  unsigned *sign = signs->ptr, *expected = (unsigned *)signs->model;
  memset(expected, 0, signs->width);
  ht_write_model(signs);
  for (size_t i = 0; i < count; i++) add(t, &it, i, NULL);
  add_census(t, &it, &it.nodes[count], it.nodes, count, &sign[CENSUS]);

  const size_t all = count + 1;
  const hipMemsetParams erase_last = {
      .dst = cell_at(it.board, count - 1), .elementSize = sizeof *sign, .width = 1, .height = 1};
  hipGraph_t child = ht_own_graph(t, new_graph(t));
  add_sign(t, child, NULL, &sign[IN_CHILD], &sign[CENSUS], count);
  hipGraphNode_t ends[5];
  HT_OK(hipGraphAddEmptyNode(&ends[0], it.graph, it.nodes, all));
  HT_OK(hipGraphAddEventRecordNode(&ends[1], it.graph, it.nodes, all, ht_event(t)));
  HT_OK(hipGraphAddMemsetNode(&ends[2], it.graph, it.nodes, all, &erase_last));
  HT_OK(hipGraphAddMemcpyNode1D(&ends[3], it.graph, it.nodes, all, &sign[COPIED], &sign[CENSUS],
                                sizeof *sign, hipMemcpyDeviceToDevice));
  HT_OK(hipGraphAddChildGraphNode(&ends[4], it.graph, it.nodes, all, child));
  add_sign(t, it.graph, &ends[0], &sign[AFTER_EMPTY], &sign[CENSUS], count);
  add_sign(t, it.graph, &ends[1], &sign[AFTER_RECORD], &sign[CENSUS], count);
  for (size_t i = 0; i < HT_COUNT(ends); i++) {
    ht_subcase(t, "join %zu", i);
    EXPECT_COUNT(hipGraphNodeGetDependencies, all, ends[i], NULL);
  }
  ht_subcase(t, "the launch");
  if (!expect_run(t, &it, instantiate(t, &it, it.graph), count - 1)) return false;
  for (size_t i = 0; i < SIGNS; i++) expected[i] = count;
  ht_subject(t,
             "hipGraphAddMemcpyNode1D,hipGraphAddChildGraphNode,hipGraphAddEmptyNode,"
             "hipGraphAddEventRecordNode");
  HT_EXPECT_MODEL(signs);
  return true;
}

// Each knot of four nodes has a branch that meets an earlier one, and so needs no stream of its
// own, and then a branch that does. AMD's runtime lost count of its streams that way.
static bool knots(ht_test *t, size_t count) {
  const build it = start(t, count);
  for (size_t i = 0; i < count; i++) {
    const size_t first = i / 4 * 4, earliest = i % 4 ? first : i - MIN(i, 2);
    const size_t after_count = i % 2 ? 1 : MIN(i, 2);
    HT_OK(put_mark_node(
        it.board, i,
        (ht_target){HT_ADD_NODE, .graph = it.graph, .after = i ? &it.nodes[earliest] : NULL,
                    .after_count = after_count, .node = &it.nodes[i]}));
  }
  return expect_run(t, &it, instantiate(t, &it, it.graph), count);
}

// Nothing joins them, and the launch still ends with the last.
static bool roots(ht_test *t, size_t count) {
  const build it = start(t, count);
  for (size_t i = 0; i < it.count; i++) add(t, &it, i, NULL);
  return expect_run(t, &it, instantiate(t, &it, it.graph), it.count);
}

// Each level is a copy of all that lie in it, so the cost is the square of the depth.
static bool nest(ht_test *t, size_t count) {
  build it = start(t, count);
  it.board->is_chained = true;
  add(t, &it, 0, NULL);
  for (size_t level = 1; level < it.count; level++) {
    hipGraph_t inner = it.graph;
    hipGraphNode_t child = NULL;
    it.graph = new_graph(t);
    HT_OK(hipGraphAddChildGraphNode(&child, it.graph, NULL, 0, inner));
    if (level > 1) HT_OK(hipGraphDestroy(inner));
    add(t, &it, level, &child);
  }
  return expect_run(t, &it, instantiate(t, &it, ht_own_graph(t, it.graph)), it.count);
}

static bool copied(ht_test *t, size_t count) {
  const build it = start(t, count);
  add_chain(t, &it);
  hipGraph_t clone = NULL, parent = ht_own_graph(t, new_graph(t));
  HT_OK(hipGraphClone(&clone, it.graph));
  ht_own_graph(t, clone);
  EXPECT_COUNT(hipGraphGetNodes, it.count, clone, NULL);
  EXPECT_COUNT(hipGraphGetEdges, it.count - 1, clone, NULL, NULL);
  hipGraphNode_t last = NULL;
  HT_OK(hipGraphNodeFindInClone(&last, it.nodes[it.count - 1], clone));
  EXPECT_COUNT(hipGraphNodeGetDependentNodes, 0, last, NULL);
  HT_OK(hipGraphAddChildGraphNode(&(hipGraphNode_t){0}, parent, NULL, 0, clone));
  return expect_run(t, &it, instantiate(t, &it, parent), it.count);
}

// Every node of an executable graph moves to another board, and then back.
static bool changed(ht_test *t, size_t count) {
  const build it = start(t, count);
  add_chain(t, &it);
  hipGraphExec_t executable = instantiate(t, &it, it.graph);
  if (!executable) return false;
  build moved = it;
  moved.board = board_new(t, HT_DEVICE, HT_PAGEABLE, it.count);
  moved.board->is_chained = true;
  for (size_t i = 0; i < it.count; i++)
    HT_OK(put_mark_node(moved.board, i, (ht_target){HT_SET_NODE, .node = &it.nodes[i]}));
  hipGraphExecUpdateResult result;
  ht_variant(t, "after hipGraphExecUpdate");
  ht_subject(t, "hipGraphExecUpdate");
  HT_OK(hipGraphExecUpdate(executable, it.graph, &(hipGraphNode_t){0}, &result));
  expect_run(t, &moved, executable, it.count);
  ht_variant(t, "after a change to each node");
  ht_subject(t, "hipGraphExecKernelNodeSetParams");
  for (size_t i = 0; i < it.count; i++)
    HT_OK(put_mark_node(
        it.board, i,
        (ht_target){HT_SET_EXECUTABLE, .node = &it.nodes[i], .executable = executable}));
  expect_run(t, &it, executable, it.count);
  ht_variant(t, "with the last nodes disabled");
  ht_subject(t, "hipGraphNodeSetEnabled");
  const size_t kept = it.count - it.count / 16;
  for (size_t i = kept; i < it.count; i++)
    HT_OK(hipGraphNodeSetEnabled(executable, it.nodes[i], 0));
  return expect_run(t, &it, executable, kept);
}

// A graph of very many nodes keeps every node and edge, and runs each node once and in order.
// Instantiating it may fail for want of memory, and a smaller one must then run.
// Source: HIP's graph documentation, which sets no limit on the count.
HT_SCENARIO(many_nodes) {
  static const struct {
    const char *name;
    bool (*runs)(ht_test *t, size_t count);
    size_t on_gpu, on_small_device;
  } SHAPES[] = {
      {"chain", chain, 100000, 100000},
      {"edge_list", edge_list, PAST_12_BITS, PAST_16_BITS},
      {"fan", fan, 2200, PAST_16_BITS},
      {"joins", joins, 1100, PAST_12_BITS},
      {"knots", knots, PAST_12_BITS, PAST_12_BITS},
      {"roots", roots, PAST_12_BITS, PAST_16_BITS},
      {"nest", nest, 140, 300},
      {"copied", copied, PAST_12_BITS, PAST_16_BITS},
      {"changed", changed, PAST_12_BITS, PAST_16_BITS},
  };
  const __auto_type shape = HT_AXIS_ROW(t, "shape", SHAPES);
  size_t count = many(t, shape->on_gpu, shape->on_small_device);
  while (!shape->runs(t, count)) count /= 2;
}
