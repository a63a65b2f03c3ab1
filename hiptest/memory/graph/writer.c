#include "hiptest/memory/graph/writer.h"

#include <string.h>

#include "hiptest/support/kernels.h"

void append_digit(void *job) {
  const digit_job *step = job;
  *step->number = *step->number * 10 + step->digit;
}

static void clear(ht_buffer *cell) {
  ht_model_fill(ht_whole(cell), 0);
  ht_write_model(cell);
}

ht_buffer *new_cell(ht_test *t, ht_memory memory) {
  ht_buffer *cell = ht_buffer_1d(t, memory, HT_GUARDED, sizeof(unsigned));
  clear(cell);
  return cell;
}

void expect_number(ht_site site, ht_buffer *cell, unsigned number) {
  const unsigned *found = ht_read_payload(cell);
  ht_expect_holds(site, "the number", found, sizeof *found, *found, number);
  ht_expect_model(site, "its cell", cell);
  clear(cell);
}

writer *writer_new(ht_test *t, const char *kind) {
  static const struct {
    const char *name;
    hipGraphNodeType type;
  } KINDS[] = {{"kernel", hipGraphNodeTypeKernel},
               {"host", hipGraphNodeTypeHost},
               {"fill", hipGraphNodeTypeMemset},
               {"copy", hipGraphNodeTypeMemcpy},
               {"copy_1d", hipGraphNodeTypeMemcpy}};
  writer *step = ht_alloc(t, 1, sizeof *step);
  step->type =
      KINDS[ht_find_row(t, "kind of node", kind, KINDS, sizeof *KINDS, HT_COUNT(KINDS))].type;
  step->is_1d = strcmp(kind, "copy_1d") == 0;
  step->cell = new_cell(t, HT_PINNED);
  step->digits = ht_buffer_1d(t, HT_DEVICE, HT_GUARDED, HT_COUNT(step->jobs) * sizeof(unsigned));
  for (unsigned digit = 0; digit < HT_COUNT(step->jobs); digit++) {
    step->jobs[digit] = (digit_job){step->cell->host, digit};
    memcpy(step->digits->model + digit * sizeof digit, &digit, sizeof digit);
  }
  ht_write_model(step->digits);
  return step;
}

static hipError_t put_kernel(const writer *step, unsigned digit, ht_target to) {
  if (to.verb == HT_QUEUE) return ht_launch_append_digit(step->cell->ptr, digit, to.stream);
  void *arguments[] = {&step->cell->ptr, &digit};
  const hipKernelNodeParams launch = {.func = (void *)ht_append_digit_kernel(),
                                      .gridDim = {1, 1, 1},
                                      .blockDim = {1, 1, 1},
                                      .kernelParams = arguments};
  return HT_PUT_NODE(to, hipGraphAddKernelNode, hipGraphKernelNodeSetParams,
                     hipGraphExecKernelNodeSetParams, &launch);
}

static hipError_t put_host(writer *step, unsigned digit, ht_target to) {
  const hipHostNodeParams call = {append_digit, &step->jobs[digit]};
  return to.verb == HT_QUEUE ? hipLaunchHostFunc(to.stream, call.fn, call.userData)
                             : HT_PUT_NODE(to, hipGraphAddHostNode, hipGraphHostNodeSetParams,
                                           hipGraphExecHostNodeSetParams, &call);
}

static hipError_t put_fill(const writer *step, unsigned digit, ht_target to) {
  const hipMemsetParams fill = {
      .dst = step->cell->ptr, .value = digit, .elementSize = 4, .width = 1, .height = 1};
  return to.verb == HT_QUEUE ? hipMemsetD32Async((hipDeviceptr_t)fill.dst, (int)digit, 1, to.stream)
                             : HT_PUT_NODE(to, hipGraphAddMemsetNode, hipGraphMemsetNodeSetParams,
                                           hipGraphExecMemsetNodeSetParams, &fill);
}

static hipError_t put_copy(const writer *step, unsigned digit, ht_target to) {
  void *source = (unsigned *)step->digits->ptr + digit;
  hipMemcpy3DParms copy = {.dstPtr = make_hipPitchedPtr(step->cell->host, 4, 4, 1),
                           .srcPtr = make_hipPitchedPtr(source, 4, 4, 1),
                           .extent = {4, 1, 1},
                           .kind = hipMemcpyDeviceToHost};
  if (to.verb == HT_QUEUE) return hipMemcpyAsync(copy.dstPtr.ptr, source, 4, copy.kind, to.stream);
  return step->is_1d
             ? HT_PUT_NODE(to, hipGraphAddMemcpyNode1D, hipGraphMemcpyNodeSetParams1D,
                           hipGraphExecMemcpyNodeSetParams1D, copy.dstPtr.ptr, source, 4, copy.kind)
             : HT_PUT_NODE(to, hipGraphAddMemcpyNode, hipGraphMemcpyNodeSetParams,
                           hipGraphExecMemcpyNodeSetParams, &copy);
}

hipError_t writer_put(writer *step, unsigned digit, ht_target to) {
  if (step->type == hipGraphNodeTypeKernel) return put_kernel(step, digit, to);
  if (step->type == hipGraphNodeTypeHost) return put_host(step, digit, to);
  return (step->type == hipGraphNodeTypeMemset ? put_fill : put_copy)(step, digit, to);
}

hipGraph_t writer_capture(ht_test *t, writer *step, unsigned digit, hipStream_t stream) {
  hipGraph_t graph;
  HT_OK(hipStreamBeginCapture(stream, hipStreamCaptureModeGlobal));
  HT_OK(writer_put(step, digit, (ht_target){.verb = HT_QUEUE, .stream = stream}));
  HT_OK(hipStreamEndCapture(stream, &graph));
  return graph;
}

hipGraph_t writer_graph(ht_test *t, writer *step, unsigned digit, hipGraphNode_t *node) {
  hipGraph_t graph;
  HT_OK(hipGraphCreate(&graph, 0));
  HT_OK(writer_put(step, digit, (ht_target){.verb = HT_ADD_NODE, .graph = graph, .node = node}));
  return graph;
}

unsigned writer_digit_of(ht_test *t, const writer *step, hipGraphNode_t node) {
  hipGraphNodeType type = hipGraphNodeTypeEmpty;
  HT_OK(hipGraphNodeGetType(node, &type));
  HT_BLAMING("hipGraphNodeGetType", HT_EXPECT_EQ(type, step->type));
  if (type == hipGraphNodeTypeKernel) {
    hipKernelNodeParams launch = {0};
    HT_OK(hipGraphKernelNodeGetParams(node, &launch));
    HT_EXPECT(launch.kernelParams, "the node's parameters have no arguments");
    return *(unsigned *)launch.kernelParams[1];
  }
  if (type == hipGraphNodeTypeHost) {
    hipHostNodeParams call = {0};
    HT_OK(hipGraphHostNodeGetParams(node, &call));
    HT_EXPECT(call.fn == append_digit, "the node's parameters have another function");
    return (digit_job *)call.userData - step->jobs;
  }
  if (type == hipGraphNodeTypeMemset) {
    hipMemsetParams fill = {0};
    HT_OK(hipGraphMemsetNodeGetParams(node, &fill));
    HT_EXPECT_EQ(fill.dst, step->cell->ptr);
    HT_EXPECT_EQ(fill.elementSize * fill.width * fill.height, 4);
    return fill.value;
  }
  hipMemcpy3DParms copy = {0};
  HT_OK(hipGraphMemcpyNodeGetParams(node, &copy));
  HT_EXPECT_EQ(copy.dstPtr.ptr, step->cell->host);
  HT_EXPECT_EQ(copy.extent.width * copy.extent.height * copy.extent.depth, 4);
  return (unsigned *)copy.srcPtr.ptr - (unsigned *)step->digits->ptr;
}

hipGraphExec_t instantiate(ht_test *t, hipGraph_t graph) {
  hipGraphExec_t executable;
  HT_OK(hipGraphInstantiate(&executable, graph, NULL, NULL, 0));
  return executable;
}

void destroy(ht_test *t, hipGraphExec_t executable, hipGraph_t graph) {
  HT_OK(hipGraphExecDestroy(executable));
  HT_OK(hipGraphDestroy(graph));
}
