#include "hiptest/memory/pool/pools.h"

enum { BLOCK = 64 << 10 };

// The graph allocates the block, fills it, and copies it out.
typedef struct {
  hipStream_t stream;
  bool frees;
  ht_buffer *block, *copy;
} plan;

static void queue_kernels(ht_test *t, plan *work, void *ptr) {
  work->block = view_of(t, ptr, BLOCK);
  ht_scribble(t, work->block, work->stream);
  ht_snapshot(t, work->copy, work->block, work->stream);
}

static hipGraph_t by_capture(ht_test *t, plan *work) {
  ht_subject(t, "hipMallocAsync,hipFreeAsync");
  void *ptr;
  hipGraph_t graph;
  HT_OK(hipStreamBeginCapture(work->stream, hipStreamCaptureModeGlobal));
  HT_OK(hipMallocAsync(&ptr, BLOCK, work->stream));
  queue_kernels(t, work, ptr);
  if (work->frees) HT_OK(hipFreeAsync(ptr, work->stream));
  HT_OK(hipStreamEndCapture(work->stream, &graph));
  return graph;
}

static hipGraph_t by_nodes(ht_test *t, plan *work) {
  ht_subject(t, "hipGraphAddMemAllocNode,hipGraphAddMemFreeNode");
  hipMemAllocNodeParams wanted = {
      .poolProps = pool_properties(ht_device(t, 0), hipMemHandleTypeNone), .bytesize = BLOCK};
  hipGraph_t graph, kernels;
  hipGraphNode_t allocation, use, release;
  HT_OK(hipGraphCreate(&graph, 0));
  HT_OK(hipGraphAddMemAllocNode(&allocation, graph, NULL, 0, &wanted));
  HT_OK(hipStreamBeginCapture(work->stream, hipStreamCaptureModeGlobal));
  queue_kernels(t, work, wanted.dptr);
  HT_OK(hipStreamEndCapture(work->stream, &kernels));
  HT_OK(hipGraphAddChildGraphNode(&use, graph, &allocation, 1, kernels));
  HT_OK(hipGraphDestroy(kernels));
  if (work->frees) HT_OK(hipGraphAddMemFreeNode(&release, graph, &use, 1, wanted.dptr));
  size_t nodes = 0;
  HT_OK(hipGraphGetNodes(graph, NULL, &nodes));
  HT_EXPECT_EQ(nodes, work->frees ? 3 : 2);
  return graph;
}

// What a graph allocates and does not free outlives the graph, until the program frees it. What it
// frees itself, it allocates again at each launch.
// Source: CUDA's programming guide, on graph memory nodes.
HT_SCENARIO(pool_in_graph) {
  HT_AXIS_VALUES(t, "freed_by", "graph", "free", "free_async");
  plan work = {ht_stream(t, "created"), ht_axis_is(t, "freed_by", "graph"),
               .copy = ht_buffer_1d(t, HT_DEVICE, HT_GUARDED, BLOCK)};
  hipGraph_t graph =
      (ht_axis_either(t, "via", "node", "captured") ? by_nodes : by_capture)(t, &work);
  hipGraphExec_t executable;
  HT_OK(hipGraphInstantiate(&executable, graph, NULL, NULL, 0));
  HT_EXPECT_UNTOUCHED(work.copy);

  for (int launch = 1; launch <= (work.frees ? 3 : 1); launch++) {
    ht_subcase(t, "launch %d", launch);
    ht_renoise(work.copy);
    HT_OK(hipGraphLaunch(executable, work.stream));
    HT_OK(hipStreamSynchronize(work.stream));
    ht_model_copy(ht_whole(work.copy), ht_whole(work.block));
    HT_EXPECT_MODEL(work.copy);
  }
  HT_OK(hipGraphExecDestroy(executable));
  HT_OK(hipGraphDestroy(graph));
  if (work.frees) return;

  ht_subcase(t, "after the graph is gone");
  ht_subject(t, "hipGraphExecDestroy,hipGraphDestroy");
  HT_EXPECT_MODEL(work.block);
  expect_usable(t, work.block);
  HT_OK(ht_axis_is(t, "freed_by", "free") ? hipFree(work.block->ptr)
                                          : hipFreeAsync(work.block->ptr, work.stream));
}
