#include "hiptest/endurance/kit/board.h"
#include "hiptest/memory/allocation/allocators.h"
#include "hiptest/support/owned.h"

typedef struct {
  board *board;
  hipGraph_t graph;
  hipGraphNode_t *nodes;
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
                 ht_alloc(t, count, sizeof(hipGraphNode_t)), count, ht_stream(t, "created")};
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

// Null if the runtime has no room for it.
static hipGraphExec_t instantiate(ht_test *t, hipGraph_t graph) {
  hipGraphExec_t executable = NULL;
  if (!HT_STATUS(hipGraphInstantiate(&executable, graph, NULL, NULL, 0), OR_OUT_OF_RESOURCES))
    return ht_own_executable(t, executable);
  expect_runtime_works(t);
  return NULL;
}

static void expect_run(ht_test *t, const build *it, hipGraphExec_t executable, size_t marked) {
  if (!executable) return;
  HT_OK(hipGraphLaunch(executable, it->stream));
  HT_OK(hipStreamSynchronize(it->stream));
  board_expect(t, it->board, marked);
}

// Instantiation once recursed along the edges (ROCm/rocm-systems pull 2876).
static void chain(ht_test *t) {
  const build it = start(t, many(t, 100000, 100000));
  add_chain(t, &it);
  EXPECT_COUNT(hipGraphGetEdges, it.count - 1, it.graph, NULL, NULL);
  hipGraphNode_t *listed = ht_alloc(t, it.count, sizeof(hipGraphNode_t));
  size_t count = it.count;
  HT_OK(hipGraphGetNodes(it.graph, listed, &count));
  uint64_t difference = it.count - count;
  for (size_t i = 0; i < it.count; i++)
    difference += ht_noise((uintptr_t)listed[i], 0) - ht_noise((uintptr_t)it.nodes[i], 0);
  HT_EXPECT(!difference, "the %zu nodes that are listed are not the %zu that were added", count,
            it.count);
  expect_run(t, &it, instantiate(t, it.graph), it.count);
}

// The nodes are made last first, so only the edges of one long list can order them.
static void edge_list(ht_test *t) {
  const build it = start(t, many(t, PAST_12_BITS, PAST_16_BITS));
  it.board->is_chained = true;
  for (size_t i = it.count; i-- > 0;) add(t, &it, i, NULL);
  EXPECT_COUNT(hipGraphGetRootNodes, it.count, it.graph, NULL);
  HT_OK(hipGraphAddDependencies(it.graph, it.nodes, it.nodes + 1, it.count - 1));
  EXPECT_COUNT(hipGraphGetEdges, it.count - 1, it.graph, NULL, NULL);
  EXPECT_COUNT(hipGraphGetRootNodes, 1, it.graph, NULL);
  hipGraphExec_t executable = instantiate(t, it.graph);
  for (int launch = 0; launch < 2; launch++) expect_run(t, &it, executable, it.count);
}

// Every node comes after the first, and a census comes after them all.
static void fan(ht_test *t) {
  const build it = start(t, many(t, 2200, PAST_16_BITS));
  ht_buffer *seen = ht_buffer_1d(t, HT_DEVICE, HT_GUARDED, sizeof(unsigned));
  add(t, &it, 0, NULL);
  for (size_t i = 1; i < it.count; i++) {
    void *arguments[] = {&(unsigned *){cell_at(it.board, i)}, &it.board->cells->buffer->ptr,
                         &(unsigned){mark_of(it.board, i)}};
    const hipKernelNodeParams work = kernel_work(mark_kernel(), arguments);
    HT_OK(hipGraphAddKernelNode(&it.nodes[i], it.graph, it.nodes, 1, &work));
  }
  void *arguments[] = {&seen->ptr, &it.board->cells->buffer->ptr, &(unsigned){it.count}};
  const hipKernelNodeParams census = kernel_work(census_kernel(), arguments);
  hipGraphNode_t last = NULL;
  HT_OK(hipGraphAddKernelNode(&last, it.graph, it.nodes + 1, it.count - 1, &census));
  EXPECT_COUNT(hipGraphNodeGetDependentNodes, it.count - 1, it.nodes[0], NULL);
  EXPECT_COUNT(hipGraphNodeGetDependencies, it.count - 1, last, NULL);
  hipGraphExec_t executable = instantiate(t, it.graph);
  expect_run(t, &it, executable, it.count);
  *(unsigned *)seen->model += executable ? it.count : 0;
  HT_EXPECT_MODEL(seen);
}

// A node of each kind takes a long list of dependencies.
static void joins(ht_test *t) {
  const build it = start(t, many(t, 1100, PAST_12_BITS));
  for (size_t i = 0; i < it.count; i++) add(t, &it, i, NULL);
  ht_buffer *spare = ht_buffer_1d(t, HT_DEVICE, HT_EXACT, 3);
  const hipMemsetParams fill = {.dst = spare->ptr, .elementSize = 1, .width = 1, .height = 1};
  hipGraph_t child = ht_own_graph(t, new_graph(t));
  hipGraphNode_t ends[5];
  HT_OK(hipGraphAddEmptyNode(&ends[0], child, NULL, 0));
  HT_OK(hipGraphAddEmptyNode(&ends[0], it.graph, it.nodes, it.count));
  HT_OK(hipGraphAddMemsetNode(&ends[1], it.graph, it.nodes, it.count, &fill));
  HT_OK(hipGraphAddMemcpyNode1D(&ends[2], it.graph, it.nodes, it.count, (char *)spare->ptr + 1,
                                (char *)spare->ptr + 2, 1, hipMemcpyDeviceToDevice));
  HT_OK(hipGraphAddChildGraphNode(&ends[3], it.graph, it.nodes, it.count, child));
  HT_OK(hipGraphAddEventRecordNode(&ends[4], it.graph, it.nodes, it.count, ht_event(t)));
  for (size_t i = 0; i < HT_COUNT(ends); i++) {
    ht_subcase(t, "join %zu", i);
    EXPECT_COUNT(hipGraphNodeGetDependencies, it.count, ends[i], NULL);
  }
  expect_run(t, &it, instantiate(t, it.graph), it.count);
}

// Nothing joins them, and the launch still ends with the last.
static void roots(ht_test *t) {
  const build it = start(t, many(t, PAST_12_BITS, PAST_16_BITS));
  for (size_t i = 0; i < it.count; i++) add(t, &it, i, NULL);
  expect_run(t, &it, instantiate(t, it.graph), it.count);
}

// Each level is a copy of all that lie in it, so the cost is the square of the depth.
static void nest(ht_test *t) {
  build it = start(t, many(t, 140, 300));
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
  expect_run(t, &it, instantiate(t, ht_own_graph(t, it.graph)), it.count);
}

static void copied(ht_test *t) {
  const build it = start(t, many(t, PAST_12_BITS, PAST_16_BITS));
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
  expect_run(t, &it, instantiate(t, parent), it.count);
}

// Every node of an executable graph moves to another board, and then back.
static void changed(ht_test *t) {
  const build it = start(t, many(t, PAST_12_BITS, PAST_16_BITS));
  add_chain(t, &it);
  hipGraphExec_t executable = instantiate(t, it.graph);
  if (!executable) return;
  build moved = it;
  moved.board = board_new(t, HT_DEVICE, HT_PAGEABLE, it.count);
  for (size_t i = 0; i < it.count; i++)
    HT_OK(put_mark_node(moved.board, i, (ht_target){HT_SET_NODE, .node = &it.nodes[i]}));
  hipGraphExecUpdateResult result;
  ht_variant(t, "after hipGraphExecUpdate");
  HT_OK(hipGraphExecUpdate(executable, it.graph, &(hipGraphNode_t){0}, &result));
  expect_run(t, &moved, executable, it.count);
  ht_variant(t, "after a change to each node");
  for (size_t i = 0; i < it.count; i++)
    HT_OK(put_mark_node(
        it.board, i,
        (ht_target){HT_SET_EXECUTABLE, .node = &it.nodes[i], .executable = executable}));
  expect_run(t, &it, executable, it.count);
  ht_variant(t, "with the last nodes disabled");
  const size_t kept = it.count - it.count / 16;
  for (size_t i = kept; i < it.count; i++)
    HT_OK(hipGraphNodeSetEnabled(executable, it.nodes[i], 0));
  expect_run(t, &it, executable, kept);
}

// A graph of very many nodes keeps every node and edge, and runs each node once and in order.
// Instantiating it may fail for want of memory.
// Source: HIP's graph documentation, which sets no limit on the count.
HT_SCENARIO(many_nodes) {
  static const struct {
    const char *name;
    void (*check)(ht_test *t);
  } SHAPES[] = {{"chain", chain},   {"edge_list", edge_list}, {"fan", fan},
                {"joins", joins},   {"roots", roots},         {"nest", nest},
                {"copied", copied}, {"changed", changed}};
  HT_AXIS_ROW(t, "shape", SHAPES)->check(t);
}
