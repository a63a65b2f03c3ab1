// The memory that graphs allocate. HIP's header has the functions, and CUDA's documentation the
// rules.
#include "hiptest/graph/kit/step.h"

// The small size is no multiple of any granularity.
enum { SMALL = 4100, LARGE = 8 << 20 };

// The graph allocates a block, and passes a 7 through it to the first cell.
typedef struct {
  board *board;
  hipGraph_t graph;
  hipGraphNode_t allocation, writer, reader;
  void *ptr;
} owner;

static owner owner_new(ht_test *t, size_t size, bool is_any) {
  owner o = {.board = board_new(t), .graph = new_graph(t)};
  hipMemAllocNodeParams block = block_of(t, size);
  if (is_any) {
    hipGraphNodeParams any = any_node(hipGraphNodeTypeMemAlloc);
    any.alloc.poolProps = block.poolProps;
    any.alloc.bytesize = size;
    HT_OK(hipGraphAddNode(&o.allocation, o.graph, NULL, 0, &any));
    o.ptr = any.alloc.dptr;
  } else {
    HT_OK(hipGraphAddMemAllocNode(&o.allocation, o.graph, NULL, 0, &block));
    o.ptr = block.dptr;
  }
  HT_BLAMING(ht_last_scenario_call(), HT_EXPECT(o.ptr, "the allocation node has no address"));
  o.writer = add_relay(t, o.graph, o.allocation, o.ptr, digit_at(o.board, 7));
  o.reader = add_relay(t, o.graph, o.writer, cell_at(o.board, 0), o.ptr);
  return o;
}

static hipGraphNode_t add_free(ht_test *t, hipGraph_t graph, hipGraphNode_t after, void *ptr) {
  hipGraphNode_t node = NULL;
  HT_OK(hipGraphAddMemFreeNode(&node, graph, &after, 1, ptr));
  return node;
}

static void expect_type(ht_test *t, hipGraphNode_t node, hipGraphNodeType expected) {
  hipGraphNodeType type = hipGraphNodeTypeCount;
  HT_OK(hipGraphNodeGetType(node, &type));
  HT_EXPECT_EQ(type, expected);
}

// Allocation and free nodes report their type and their block, and a graph with both can be
// launched again.
// Source: HIP's header, on hipGraphMemAllocNodeGetParams and hipGraphMemFreeNodeGetParams.
HT_SCENARIO(memory_nodes_are_described) {
  HT_AXIS_VALUES(t, "form", "typed", "any", "driver");
  const owner o = owner_new(t, SMALL, ht_axis_is(t, "form", "any"));
  hipGraphNode_t release = NULL;
  hipGraphNodeParams any = any_node(hipGraphNodeTypeMemFree);
  any.free.dptr = o.ptr;
  if (ht_axis_is(t, "form", "typed")) release = add_free(t, o.graph, o.reader, o.ptr);
  if (ht_axis_is(t, "form", "any")) HT_OK(hipGraphAddNode(&release, o.graph, &o.reader, 1, &any));
  if (ht_axis_is(t, "form", "driver"))
    HT_OK(hipDrvGraphAddMemFreeNode(&release, o.graph, &o.reader, 1, (hipDeviceptr_t)o.ptr));
  const char *allocator =
                 ht_axis_is(t, "form", "any") ? "hipGraphAddNode" : "hipGraphAddMemAllocNode",
             *freer = ht_last_scenario_call();
  ht_subject(t, "hipGraphNodeGetType,%s,%s", freer, allocator);
  expect_type(t, o.allocation, hipGraphNodeTypeMemAlloc);
  expect_type(t, release, hipGraphNodeTypeMemFree);

  hipMemAllocNodeParams told = {0};
  void *freed = NULL;
  ht_subject(t, "hipGraphMemAllocNodeGetParams,%s", allocator);
  HT_OK(hipGraphMemAllocNodeGetParams(o.allocation, &told));
  HT_EXPECT_EQ(told.dptr, o.ptr);
  HT_EXPECT_EQ(told.bytesize, SMALL);
  HT_EXPECT_EQ(told.poolProps.location.type, hipMemLocationTypeDevice);
  HT_EXPECT_EQ(told.poolProps.location.id, ht_device(t, 0));
  ht_subject(t, "hipGraphMemFreeNodeGetParams,%s", freer);
  HT_OK(hipGraphMemFreeNodeGetParams(release, &freed));
  HT_EXPECT_EQ(freed, o.ptr);
  ht_subject(t, "%s", allocator);
  hipGraphExec_t executable = instantiate(t, o.graph);
  EXPECT_LAUNCH(o.board, executable, 7);
  HT_BLAMING(freer, EXPECT_LAUNCH(o.board, executable, 7));
}

// A graph that leaves its block allocated can be launched again once a flag, hipFreeAsync or
// another graph has freed the block.
// Source: CUDA's documentation of graph memory nodes.
HT_SCENARIO(memory_graph_launches_again) {
  ht_subject(t, "hipGraphAddMemAllocNode");
  HT_AXIS_VALUES(t, "freed_by", "flag", "free_async", "other_graph");
  const bool by_flag = ht_axis_is(t, "freed_by", "flag");
  const owner o = owner_new(t, SMALL, false);
  hipGraphExec_t executable = NULL, freer = NULL;
  HT_OK(hipGraphInstantiateWithFlags(&executable, o.graph,
                                     by_flag ? hipGraphInstantiateFlagAutoFreeOnLaunch : 0));
  ht_own_executable(t, executable);
  if (ht_axis_is(t, "freed_by", "other_graph")) {
    hipGraph_t other = new_graph(t);
    add_free(t, other, add_relay(t, other, NULL, cell_at(o.board, 1), o.ptr), o.ptr);
    freer = instantiate(t, other);
  }
  const char *freed_by = by_flag ? "hipGraphInstantiateWithFlags"
                         : freer ? "hipGraphAddMemFreeNode"
                                 : "hipFreeAsync";
  for (int round = 1; round <= 3; round++) {
    ht_subcase(t, "launch %d", round);
    HT_BLAMING(round > 1 ? freed_by : NULL, EXPECT_LAUNCH(o.board, executable, 7));
    if (freer) {
      HT_BLAMING(freed_by, EXPECT_LAUNCH(o.board, freer, 0, 7));
    } else if (!by_flag || round == 3) {
      HT_OK(hipFreeAsync(o.ptr, o.board->stream));
      HT_OK(hipStreamSynchronize(o.board->stream));
    }
  }
}

// While the block that a graph left allocated is live, another launch of the graph is refused and
// runs nothing.
// Source: CUDA's documentation of graph memory nodes.
HT_SCENARIO(memory_graph_needs_its_block_freed) {
  const owner o = owner_new(t, SMALL, false);
  hipGraphExec_t executable = instantiate(t, o.graph);
  EXPECT_LAUNCH(o.board, executable, 7);
  ht_subject(t, "hipGraphLaunch");
  HT_REFUSED(hipGraphLaunch(executable, o.board->stream));
  (void)hipGetLastError();
  HT_OK(hipStreamSynchronize(o.board->stream));
  EXPECT_CELLS(o.board, 0);
  HT_OK(hipFree(o.ptr));
}

// A graph with memory nodes cannot be cloned, nested, instantiated twice or lose a node or an edge.
// A free node takes only a graph's block, and only once.
// Source: CUDA's documentation of graph memory nodes.
HT_SCENARIO(memory_graph_refuses) {
  HT_AXIS_VALUES(t, "call", "clone", "child", "second_executable", "destroy_node", "remove_edge",
                 "free_twice", "free_ordinary");
  const owner o = owner_new(t, SMALL, false);
  hipGraphNode_t release = add_free(t, o.graph, o.reader, o.ptr), node = NULL;
  hipGraphExec_t executable = instantiate(t, o.graph), second = NULL;
  hipGraph_t clone = NULL;
  if (ht_axis_is(t, "call", "clone")) HT_REFUSED(hipGraphClone(&clone, o.graph));
  if (ht_axis_is(t, "call", "child"))
    HT_REFUSED(hipGraphAddChildGraphNode(&node, new_graph(t), NULL, 0, o.graph));
  if (ht_axis_is(t, "call", "second_executable"))
    HT_REFUSED(hipGraphInstantiate(&second, o.graph, NULL, NULL, 0));
  if (ht_axis_is(t, "call", "destroy_node")) HT_REFUSED(hipGraphDestroyNode(o.allocation));
  if (ht_axis_is(t, "call", "remove_edge"))
    HT_REFUSED(hipGraphRemoveDependencies(o.graph, &o.writer, &o.reader, 1));
  if (ht_axis_is(t, "call", "free_twice"))
    HT_STATUS(hipGraphAddMemFreeNode(&node, o.graph, &release, 1, o.ptr), hipErrorInvalidValue);
  if (ht_axis_is(t, "call", "free_ordinary")) {
    void *ordinary = ht_buffer_1d(t, HT_DEVICE, HT_EXACT, SMALL)->ptr;
    HT_STATUS(hipGraphAddMemFreeNode(&node, o.graph, &release, 1, ordinary), hipErrorInvalidValue);
  }
  ht_subject(t, "%s", ht_last_scenario_call());
  (void)hipGetLastError();
  EXPECT_LISTED(hipGraphGetNodes, o.graph, o.allocation, o.writer, o.reader, release);
  EXPECT_LAUNCH(o.board, executable, 7);
}

static uint64_t counter(ht_test *t, hipGraphMemAttributeType attribute) {
  uint64_t bytes = UINT64_MAX;
  HT_OK(hipDeviceGetGraphMemAttribute(ht_device(t, 0), attribute, &bytes));
  HT_EXPECT(bytes != UINT64_MAX, "the counter was not written");
  return bytes;
}

// The counters of graph memory cover a live block, which a trim spares. Once it is freed and
// trimmed, only the high mark remembers it, until that is reset. No granularity is promised.
// Source: HIP's header, on hipDeviceGetGraphMemAttribute and hipDeviceGraphMemTrim, and CUDA's
// documentation for the rules.
HT_SCENARIO(memory_graph_is_counted) {
  ht_subject(t, "hipGraphAddMemAllocNode");
  const bool is_used = ht_axis_either(t, "counter", "used", "reserved");
  const hipGraphMemAttributeType now = is_used ? hipGraphMemAttrUsedMemCurrent
                                               : hipGraphMemAttrReservedMemCurrent,
                                 high = is_used ? hipGraphMemAttrUsedMemHigh
                                                : hipGraphMemAttrReservedMemHigh;
  const int device = ht_device(t, 0);
  HT_OK(hipDeviceGraphMemTrim(device));
  const owner o = owner_new(t, LARGE, false);
  hipGraphExec_t executable = loose_executable(t, o.graph);
  EXPECT_LAUNCH(o.board, executable, 7);
  ht_subject(t, "hipDeviceGetGraphMemAttribute,hipDeviceGraphMemTrim");
  HT_OK(hipDeviceGraphMemTrim(device));
  const uint64_t live = counter(t, now);
  HT_EXPECT(live >= LARGE, "a live block of %d bytes counts as %zu", LARGE, (size_t)live);
  ht_subject(t, "hipDeviceGraphMemTrim,hipDeviceGetGraphMemAttribute");
  HT_OK(hipMemcpyAsync(cell_at(o.board, 0), o.ptr, sizeof(unsigned), hipMemcpyDeviceToDevice,
                       o.board->stream));
  HT_OK(hipFreeAsync(o.ptr, o.board->stream));
  HT_OK(hipDeviceSynchronize());
  EXPECT_CELLS(o.board, 7);

  HT_OK(hipGraphExecDestroy(executable));
  HT_OK(hipDeviceGraphMemTrim(device));
  HT_EXPECT(counter(t, now) < live, "the block still counts after it was freed and trimmed");
  ht_subject(t, "hipDeviceGetGraphMemAttribute");
  HT_EXPECT(counter(t, high) >= live, "the high mark is below an earlier value");
  ht_subject(t, "hipDeviceSetGraphMemAttribute,hipDeviceGetGraphMemAttribute");
  HT_OK(hipDeviceSetGraphMemAttribute(device, high, &(uint64_t){0}));
  HT_EXPECT(counter(t, high) <= counter(t, now), "the high mark was not reset");
}
