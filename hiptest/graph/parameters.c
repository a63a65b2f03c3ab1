// Nodes keep every one of their parameters (hip_runtime_api.h). The steps of the other scenarios
// store one small word, and so leave most of them at 0 or 1.
#include "hiptest/graph/kit/kernels.h"
#include "hiptest/graph/kit/step.h"

// In cells, for the nodes that see the board as rows.
enum { ROW = 4, PITCH = ROW * sizeof(unsigned) };

// A kernel node reports its grid, its block and its shared memory, and runs with that shape.
// Source: HIP's header, on hipGraphAddKernelNode and hipGraphKernelNodeGetParams.
HT_SCENARIO(kernel_node_keeps_shape) {
  ht_subject(t, "hipGraphKernelNodeGetParams,hipGraphAddKernelNode");
  board *b = board_new(t);
  hipGraph_t graph = new_graph(t);
  hipGraphNode_t node = NULL;
  const hipKernelNodeParams work = {.func = (void *)shape_kernel(),
                                    .gridDim = {3, 2, 6},
                                    .blockDim = {5, 4, 7},
                                    .sharedMemBytes = 256,
                                    .kernelParams = (void *[]){&b->cells->ptr}};
  hipKernelNodeParams told = {0};
  HT_OK(hipGraphAddKernelNode(&node, graph, NULL, 0, &work));
  HT_OK(hipGraphKernelNodeGetParams(node, &told));
  HT_EXPECT_BYTES(&told.gridDim, &work.gridDim, sizeof work.gridDim);
  HT_EXPECT_BYTES(&told.blockDim, &work.blockDim, sizeof work.blockDim);
  HT_EXPECT_EQ(told.sharedMemBytes, work.sharedMemBytes);
  ht_subject(t, "hipGraphAddKernelNode");
  EXPECT_RUN(b, graph, 3, 2, 6, 5, 4, 7);
}

static void store_one(void *cell) {
  *(unsigned *)cell = 1;
}

static void store_two(void *cell) {
  *(unsigned *)cell = 2;
}

// A host node may get another function, which later launches call.
// Source: HIP's header, on hipGraphHostNodeSetParams and hipGraphExecHostNodeSetParams.
HT_SCENARIO(host_node_changes_function) {
  ht_subject(t, "hipGraphAddHostNode");
  HT_AXIS_VALUES(t, "change", "graph", "executable", "update");
  board *b = board_in(t, HT_PINNED);
  hipGraph_t graph = new_graph(t);
  hipGraphNode_t node = NULL;
  hipHostNodeParams work = {store_one, b->cells->host};
  HT_OK(hipGraphAddHostNode(&node, graph, NULL, 0, &work));
  hipGraphExec_t executable = instantiate(t, graph);
  EXPECT_LAUNCH(b, executable, 1);

  work.fn = store_two;
  HT_OK(ht_axis_is(t, "change", "executable")
            ? hipGraphExecHostNodeSetParams(executable, node, &work)
            : hipGraphHostNodeSetParams(node, &work));
  if (ht_axis_is(t, "change", "update")) update(t, executable, graph);
  ht_subject(t, "%s", ht_last_scenario_call());
  if (ht_axis_is(t, "change", "graph")) executable = instantiate(t, graph);
  EXPECT_LAUNCH(b, executable, 2);
}

// A fill of bytes, in two rows of two cells.

// A generic or driver-style fill node fills each of its rows, and steps by its pitch.
// Source: HIP's header, on hipGraphAddNode and hipDrvGraphAddMemsetNode.
HT_SCENARIO(later_fill_node_has_rows) {
  ht_subject(t, "hipDrvGraphAddMemsetNode,hipGraphAddNode");
  enum { W = 0x07070707 };
  board *b = board_new(t);
  hipGraph_t graph = new_graph(t);
  hipGraphNode_t node = NULL;
  const hipMemsetParams work = {.dst = cell_at(b, 1),
                                .pitch = PITCH,
                                .value = 7,
                                .elementSize = 1,
                                .width = 2 * sizeof(unsigned),
                                .height = 2};
  if (ht_axis_either(t, "form", "driver", "any")) {
    HT_OK(hipDrvGraphAddMemsetNode(&node, graph, NULL, 0, &work, current_context(t)));
  } else {
    hipGraphNodeParams any = any_fill(&work);
    HT_OK(hipGraphAddNode(&node, graph, NULL, 0, &any));
  }
  EXPECT_RUN(b, graph, 0, W, W, 0, 0, W, W);
}

// Only a fill of one row is sure to be changeable in an executable graph.

// A change to a fill node in an executable graph takes all four bytes of its new value.
// Source: HIP's header, on hipGraphExecNodeSetParams and hipDrvGraphExecMemsetNodeSetParams.
HT_SCENARIO(later_fill_node_changes_word) {
  ht_subject(t, "hipDrvGraphExecMemsetNodeSetParams,hipGraphExecNodeSetParams");
  enum { W = 0x01020304 };
  board *b = board_new(t);
  hipGraph_t graph = new_graph(t);
  hipGraphNode_t node = NULL;
  hipMemsetParams work = {
      .dst = cell_at(b, 0), .value = 1, .elementSize = sizeof(unsigned), .width = 2, .height = 1};
  HT_OK(hipGraphAddMemsetNode(&node, graph, NULL, 0, &work));
  hipGraphExec_t executable = instantiate(t, graph);
  work.value = W;
  if (ht_axis_either(t, "form", "driver", "any")) {
    HT_OK(hipDrvGraphExecMemsetNodeSetParams(executable, node, &work, current_context(t)));
  } else {
    hipGraphNodeParams any = any_fill(&work);
    HT_OK(hipGraphExecNodeSetParams(executable, node, &any));
  }
  EXPECT_LAUNCH(b, executable, W, W);
}

// The getter may move a position into its address, so the two are compared together.

// A driver-style copy node copies between the positions that it was given, and reports them.
// Source: HIP's header, on hipDrvGraphAddMemcpyNode.
HT_SCENARIO(driver_copy_node_has_positions) {
  ht_subject(t, "hipDrvGraphAddMemcpyNode");
  board *b = board_new(t);
  hipGraph_t graph = new_graph(t);
  hipGraphNode_t node = NULL;
  HIP_MEMCPY3D work = driver_copy(cell_at(b, 0), digit_at(b, 0)), told = {0};
  work.srcPitch = work.dstPitch = PITCH;
  work.srcHeight = 2, work.dstHeight = 3;
  work.srcXInBytes = 3 * sizeof(unsigned), work.srcY = 1;
  work.dstXInBytes = sizeof(unsigned), work.dstY = 2;
  HT_OK(hipDrvGraphAddMemcpyNode(&node, graph, NULL, 0, &work, current_context(t)));
  EXPECT_RUN(b, graph, [2 * ROW + 1] = ROW + 3);
  ht_subject(t, "hipDrvGraphMemcpyNodeGetParams,hipDrvGraphAddMemcpyNode");
  HT_OK(hipDrvGraphMemcpyNodeGetParams(node, &told));
  HT_EXPECT_EQ((uintptr_t)told.srcDevice + told.srcY * told.srcPitch + told.srcXInBytes,
               digit_at(b, ROW + 3));
  HT_EXPECT_EQ((uintptr_t)told.dstDevice + told.dstY * told.dstPitch + told.dstXInBytes,
               cell_at(b, 2 * ROW + 1));
}

static hipBatchMemOpNodeParams three_writes(ht_test *t, const board *b, unsigned first) {
  hipStreamBatchMemOpParams *steps = ht_alloc(t, 3, sizeof *steps);
  for (unsigned i = 0; i < 3; i++)
    steps[i] = *batch_of_one_write(t, cell_at(b, i), first + i).paramArray;
  return (hipBatchMemOpNodeParams){.ctx = current_context(t), .count = 3, .paramArray = steps};
}

// A batch node runs every one of its steps, also after it was given new ones.
// Source: HIP's header, on hipGraphAddBatchMemOpNode and its setters.
HT_SCENARIO(batch_node_has_every_step) {
  ht_subject(t, "hipGraphAddBatchMemOpNode");
  board *b = board_new(t);
  hipGraph_t graph = new_graph(t);
  hipGraphNode_t node = NULL;
  hipBatchMemOpNodeParams first = three_writes(t, b, 1), second = three_writes(t, b, 4),
                          third = three_writes(t, b, 7);
  HT_OK(hipGraphAddBatchMemOpNode(&node, graph, NULL, 0, &first));
  hipGraphExec_t executable = instantiate(t, graph);
  EXPECT_LAUNCH(b, executable, 1, 2, 3);
  ht_subject(t, "hipGraphExecBatchMemOpNodeSetParams");
  HT_OK(hipGraphExecBatchMemOpNodeSetParams(executable, node, &second));
  EXPECT_LAUNCH(b, executable, 4, 5, 6);
  ht_subject(t, "hipGraphBatchMemOpNodeSetParams");
  HT_OK(hipGraphBatchMemOpNodeSetParams(node, &third));
  EXPECT_RUN(b, graph, 7, 8, 9);
}
