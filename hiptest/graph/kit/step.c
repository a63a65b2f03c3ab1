#include "hiptest/graph/kit/step.h"

#include <string.h>

#include "hiptest/graph/kit/kernels.h"

typedef struct {
  ht_test *t;
  bool is_any;
  unsigned *to, *on_host;
  const unsigned *from;
  unsigned digit;
} job;

hipGraphNodeParams any_node(hipGraphNodeType type) {
  hipGraphNodeParams any;
  memset(&any, 0, sizeof any);
  any.type = type;
  return any;
}

hipCtx_t current_context(ht_test *t) {
  hipCtx_t context = NULL;
  HT_OK(hipCtxGetCurrent(&context));
  HT_EXPECT(context, "a device is in use, and there is no current context");
  return context;
}

HIP_MEMCPY3D driver_copy(unsigned *to, const unsigned *from) {
  return (HIP_MEMCPY3D){.srcMemoryType = HT_MEMORY_TYPE(Device, DEVICE),
                        .srcDevice = (hipDeviceptr_t)from,
                        .srcPitch = sizeof *from,
                        .srcHeight = 1,
                        .dstMemoryType = HT_MEMORY_TYPE(Device, DEVICE),
                        .dstDevice = (hipDeviceptr_t)to,
                        .dstPitch = sizeof *to,
                        .dstHeight = 1,
                        .WidthInBytes = sizeof *to,
                        .Height = 1,
                        .Depth = 1};
}

hipBatchMemOpNodeParams batch_of_one_write(ht_test *t, unsigned *to, unsigned value) {
  hipStreamBatchMemOpParams *write = ht_alloc(t, 1, sizeof *write);
  write->writeValue.operation = hipStreamMemOpWriteValue32;
  write->writeValue.address = (hipDeviceptr_t)to;
  write->writeValue.value = value;
  return (hipBatchMemOpNodeParams){.ctx = current_context(t), .count = 1, .paramArray = write};
}

hipMemAllocNodeParams block_of(ht_test *t, size_t size) {
  return (hipMemAllocNodeParams){
      .poolProps = {.allocType = hipMemAllocationTypePinned,
                    .location = {hipMemLocationTypeDevice, ht_device(t, 0)}},
      .bytesize = size};
}

static hipError_t put_any(ht_target to, hipGraphNodeParams *any) {
  return HT_PUT_NODE(to, hipGraphAddNode, hipGraphNodeSetParams, hipGraphExecNodeSetParams, any);
}

// On CUDA the members of hipGraphNodeParams have types of their own, so they are set field by
// field.
static hipError_t put_kernel(job j, ht_target to) {
  const unsigned *no_hold = NULL;
  void *arguments[] = {&j.to, &j.from, &no_hold};
  const hipKernelNodeParams work = one_thread(relay_kernel(), arguments);
  if (!j.is_any)
    return HT_PUT_NODE(to, hipGraphAddKernelNode, hipGraphKernelNodeSetParams,
                       hipGraphExecKernelNodeSetParams, &work);
  hipGraphNodeParams any = any_node(hipGraphNodeTypeKernel);
  any.kernel.func = work.func;
  any.kernel.gridDim = any.kernel.blockDim = work.gridDim;
  any.kernel.kernelParams = arguments;
  return put_any(to, &any);
}

hipGraphNodeParams any_fill(const hipMemsetParams *work) {
  hipGraphNodeParams any = any_node(hipGraphNodeTypeMemset);
  any.memset.dst = work->dst;
  any.memset.pitch = work->pitch;
  any.memset.value = work->value;
  any.memset.elementSize = work->elementSize;
  any.memset.width = work->width;
  any.memset.height = work->height;
  return any;
}

static hipMemsetParams fill_of(job j) {
  return (hipMemsetParams){
      .dst = j.to, .value = j.digit, .elementSize = sizeof *j.to, .width = 1, .height = 1};
}

static hipError_t put_fill(job j, ht_target to) {
  const hipMemsetParams work = fill_of(j);
  if (!j.is_any)
    return HT_PUT_NODE(to, hipGraphAddMemsetNode, hipGraphMemsetNodeSetParams,
                       hipGraphExecMemsetNodeSetParams, &work);
  hipGraphNodeParams any = any_fill(&work);
  return put_any(to, &any);
}

static hipError_t put_copy(job j, ht_target to) {
  const size_t size = sizeof *j.to;
  if (!j.is_any)
    return HT_PUT_NODE(to, hipGraphAddMemcpyNode1D, hipGraphMemcpyNodeSetParams1D,
                       hipGraphExecMemcpyNodeSetParams1D, j.to, j.from, size,
                       hipMemcpyDeviceToDevice);
  hipGraphNodeParams any = any_node(hipGraphNodeTypeMemcpy);
  any.memcpy.copyParams.dstPtr = make_hipPitchedPtr(j.to, size, size, 1);
  any.memcpy.copyParams.srcPtr = make_hipPitchedPtr((void *)j.from, size, size, 1);
  any.memcpy.copyParams.extent = make_hipExtent(size, 1, 1);
  any.memcpy.copyParams.kind = hipMemcpyDeviceToDevice;
  return put_any(to, &any);
}

static void store_digit(void *data) {
  const job *j = data;
  *j->on_host = j->digit;
}

static hipError_t put_host(job j, ht_target to) {
  job *kept = ht_alloc(j.t, 1, sizeof *kept);
  *kept = j;
  const hipHostNodeParams work = {store_digit, kept};
  if (!j.is_any)
    return HT_PUT_NODE(to, hipGraphAddHostNode, hipGraphHostNodeSetParams,
                       hipGraphExecHostNodeSetParams, &work);
  hipGraphNodeParams any = any_node(hipGraphNodeTypeHost);
  any.host.fn = work.fn;
  any.host.userData = work.userData;
  return put_any(to, &any);
}

// Only the generic function can change a child in a graph that is not executable.
static hipError_t put_child(job j, ht_target to) {
  hipGraphNodeParams any = any_node(hipGraphNodeTypeGraph);
  hipGraph_t child = any.graph.graph = new_graph(j.t);
  add_relay(j.t, child, NULL, j.to, j.from);
  if (j.is_any || to.verb == HT_SET_NODE) return put_any(to, &any);
  return to.verb == HT_ADD_NODE
             ? hipGraphAddChildGraphNode(to.node, to.graph, to.after, to.after_count, child)
             : hipGraphExecChildGraphNodeSetParams(to.executable, *to.node, child);
}

static hipError_t put_driver_fill(job j, ht_target to) {
  const hipMemsetParams work = fill_of(j);
  hipCtx_t context = current_context(j.t);
  if (to.verb == HT_SET_NODE) return put_fill(j, to);
  return to.verb == HT_ADD_NODE
             ? hipDrvGraphAddMemsetNode(to.node, to.graph, to.after, to.after_count, &work, context)
             : hipDrvGraphExecMemsetNodeSetParams(to.executable, *to.node, &work, context);
}

static hipError_t put_driver_copy(job j, ht_target to) {
  HIP_MEMCPY3D work = driver_copy(j.to, j.from);
  hipCtx_t context = current_context(j.t);
  if (to.verb == HT_SET_NODE) return hipDrvGraphMemcpyNodeSetParams(*to.node, &work);
  return to.verb == HT_ADD_NODE
             ? hipDrvGraphAddMemcpyNode(to.node, to.graph, to.after, to.after_count, &work, context)
             : hipDrvGraphExecMemcpyNodeSetParams(to.executable, *to.node, &work, context);
}

static hipError_t put_batch(job j, ht_target to) {
  hipBatchMemOpNodeParams work = batch_of_one_write(j.t, j.to, j.digit);
  return HT_PUT_NODE(to, hipGraphAddBatchMemOpNode, hipGraphBatchMemOpNodeSetParams,
                     hipGraphExecBatchMemOpNodeSetParams, &work);
}

static const struct step_kind {
  const char *name;
  hipError_t (*put)(job j, ht_target to);
  hipGraphNodeType type;
  bool is_any;
} KINDS[] = {
    {"kernel", put_kernel, hipGraphNodeTypeKernel, false},
    {"fill", put_fill, hipGraphNodeTypeMemset, false},
    {"copy", put_copy, hipGraphNodeTypeMemcpy, false},
    {"host", put_host, hipGraphNodeTypeHost, false},
    {"child", put_child, hipGraphNodeTypeGraph, false},
    {"any_kernel", put_kernel, hipGraphNodeTypeKernel, true},
    {"any_fill", put_fill, hipGraphNodeTypeMemset, true},
    {"any_copy", put_copy, hipGraphNodeTypeMemcpy, true},
    {"any_host", put_host, hipGraphNodeTypeHost, true},
    {"any_child", put_child, hipGraphNodeTypeGraph, true},
    {"driver_fill", put_driver_fill, hipGraphNodeTypeMemset, false},
    {"driver_copy", put_driver_copy, hipGraphNodeTypeMemcpy, false},
    {"batch", put_batch, hipGraphNodeTypeCount, false},  // HIP on CUDA has no name for its type.
};

stepper stepper_new(ht_test *t) {
  const struct step_kind *kind = HT_AXIS_ROW(t, "node", KINDS);
  return (stepper){board_in(t, kind->put == put_host ? HT_PINNED : HT_DEVICE), kind};
}

static void put(ht_test *t, stepper s, ht_target to, size_t cell, unsigned digit) {
  unsigned *on_host = s.board->cells->host;
  const job j = {t,
                 s.kind->is_any,
                 cell_at(s.board, cell),
                 on_host ? on_host + cell : NULL,
                 digit_at(s.board, digit),
                 digit};
  const hipError_t status = s.kind->put(j, to);
  HT_STATUS_OF(ht_last_scenario_call(), status, hipSuccess);
}

hipGraphNode_t add_step_after_all(ht_test *t, stepper s, hipGraph_t graph, hipGraphNode_t *after,
                                  size_t count, size_t cell, unsigned digit) {
  hipGraphNode_t node = NULL;
  const ht_target to = {.verb = HT_ADD_NODE,
                        .graph = graph,
                        .node = &node,
                        .after = count ? after : NULL,
                        .after_count = count};
  put(t, s, to, cell, digit);
  HT_EXPECT(node, "adding a node succeeded, and gave none");
  return node;
}

hipGraphNode_t add_step(ht_test *t, stepper s, hipGraph_t graph, hipGraphNode_t after, size_t cell,
                        unsigned digit) {
  return add_step_after_all(t, s, graph, &after, after != NULL, cell, digit);
}

void set_step(ht_test *t, stepper s, hipGraphExec_t executable, hipGraphNode_t node, size_t cell,
              unsigned digit) {
  const ht_target to = {.verb = executable ? HT_SET_EXECUTABLE : HT_SET_NODE,
                        .executable = executable,
                        .node = &node};
  put(t, s, to, cell, digit);
}

static void expect_batch(ht_test *t, hipGraphNode_t node, const unsigned *to, unsigned digit) {
  hipBatchMemOpNodeParams batch = {.flags = 1};
  HT_OK(hipGraphBatchMemOpNodeGetParams(node, &batch));
  HT_EXPECT_EQ(batch.count, 1);
  HT_EXPECT_EQ(batch.flags, 0);
  HT_EXPECT_EQ(batch.ctx, current_context(t));
  HT_EXPECT(batch.paramArray, "the batch has no array");
  HT_EXPECT_EQ(batch.paramArray->operation, hipStreamMemOpWriteValue32);
  HT_EXPECT_EQ(batch.paramArray->writeValue.address, to);
  HT_EXPECT_EQ(batch.paramArray->writeValue.value, digit);
}

static void expect_driver_copy(ht_test *t, hipGraphNode_t node, const unsigned *to,
                               const unsigned *from) {
  HIP_MEMCPY3D copy = {0};
  HT_OK(hipDrvGraphMemcpyNodeGetParams(node, &copy));
  HT_EXPECT_EQ((uintptr_t)copy.dstDevice + copy.dstXInBytes, to);
  HT_EXPECT_EQ((uintptr_t)copy.srcDevice + copy.srcXInBytes, from);
  HT_EXPECT_EQ(copy.WidthInBytes, sizeof *to);
  HT_EXPECT_EQ(copy.Height, 1);
  HT_EXPECT_EQ(copy.Depth, 1);
}

const char *step_getter(stepper s) {
  if (s.kind->put == put_batch) return "hipGraphBatchMemOpNodeGetParams";
  return s.kind->put == put_driver_copy ? "hipDrvGraphMemcpyNodeGetParams" : "hipGraphNodeGetType";
}

void expect_step(ht_test *t, stepper s, hipGraphNode_t node, size_t cell, unsigned digit) {
  if (s.kind->put == put_batch) {
    expect_batch(t, node, cell_at(s.board, cell), digit);
    return;
  }
  hipGraphNodeType type = hipGraphNodeTypeCount;
  HT_OK(hipGraphNodeGetType(node, &type));
  HT_EXPECT_EQ(type, s.kind->type);
  if (s.kind->put == put_driver_copy)
    expect_driver_copy(t, node, cell_at(s.board, cell), digit_at(s.board, digit));
}
