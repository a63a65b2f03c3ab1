// Adding nodes to a graph, and reading and changing what they do.
#include "hiptest/reference/graph/node.h"

#include "hiptest/reference/graph/place.h"
#include "hiptest/reference/memory/symbol.h"
#include "hiptest/reference/memory/transfer/copy.h"
#include "hiptest/reference/memory/transfer/fill.h"

static hipError_t add_node(place where, node_task job) {
  if (!where.result || !handle_is(where.graph, HANDLE_GRAPH)) return hipErrorInvalidValue;
  node_set before = {0};
  TRY(node_set_read(&before, where.graph, where.after, where.after_count));
  *where.result = graph_append(where.graph, node_task_copy(&job), &before);
  node_set_clear(&before);
  return hipSuccess;
}

hipError_t put_task(place where, node_task job) {
  if (where.kind == TO_NEW_NODE) return add_node(where, job);
  graph_node *node = where.node;
  TRY(node_check_type(node, job.type));
  if (where.kind == TO_EXECUTABLE_NODE) {
    TRY(executable_find(where.executable, where.node, &node));
    if (!executable_accepts(&node->task, &job)) return hipErrorInvalidValue;
  }
  node_replace(node, node_task_copy(&job));
  return hipSuccess;
}

static hipPitchedPtr pitched(box_side side) {
  return box_plane(side.start, side.row_pitch,
                   side.slice_pitch ? side.slice_pitch / side.row_pitch : 1);
}

node_task node_task_for(operation work) {
  node_task job = {.type = hipGraphNodeTypeEmpty, .work = work};
  const box_transfer *box = &work.transfer;
  if (work.kind == OPERATION_KERNEL) job.type = hipGraphNodeTypeKernel;
  if (work.kind == OPERATION_HOST_CALL) job.type = hipGraphNodeTypeHost;
  if (work.kind == OPERATION_TRANSFER && box->from.start) {
    job.type = hipGraphNodeTypeMemcpy;
    job.copy = (hipMemcpy3DParms){.dstPtr = pitched(box->to),
                                  .srcPtr = pitched(box->from),
                                  .extent = box->extent,
                                  .kind = hipMemcpyDefault};
  } else if (work.kind == OPERATION_TRANSFER) {
    job.type = hipGraphNodeTypeMemset;
    job.fill = (hipMemsetParams){.dst = box->to.start,
                                 .elementSize = box->element_size,
                                 .width = box->extent.width / box->element_size,
                                 .height = box->extent.height,
                                 .pitch = box->to.row_pitch,
                                 .value = box->value};
  }
  return job;
}

hipError_t put_fill(place where, const hipMemsetParams *fill) {
  if (!fill || !fill->width || !fill->height) return hipErrorInvalidValue;
  if (fill->elementSize != 1 && fill->elementSize != 2 && fill->elementSize != 4)
    return hipErrorInvalidValue;
  node_task job = {.type = hipGraphNodeTypeMemset, .fill = *fill};
  memory_kind kind;
  TRY(fill_prepare(box_plane(fill->dst, fill->pitch, fill->height), fill->value, fill->elementSize,
                   (hipExtent){fill->width, fill->height, 1}, &job.work, &kind));
  return put_task(where, job);
}

hipError_t hipGraphAddMemsetNode(hipGraphNode_t *pGraphNode, hipGraph_t graph,
                                 const hipGraphNode_t *pDependencies, size_t numDependencies,
                                 const hipMemsetParams *pMemsetParams) {
  return API_CALL(put_fill(NEW_NODE, pMemsetParams));
}

hipError_t hipGraphMemsetNodeSetParams(hipGraphNode_t node, const hipMemsetParams *pNodeParams) {
  return API_CALL(put_fill(GRAPH_NODE, pNodeParams));
}

hipError_t hipGraphExecMemsetNodeSetParams(hipGraphExec_t hGraphExec, hipGraphNode_t node,
                                           const hipMemsetParams *pNodeParams) {
  return API_CALL(put_fill(EXECUTABLE_NODE, pNodeParams));
}

hipError_t put_copy(place where, const hipMemcpy3DParms *copy) {
  hipMemcpy3DParms request;
  copy_plan plan;
  TRY(copy_in_bytes(copy, &request));
  TRY(copy_prepare(&request, &plan));
  if (box_is_empty(request.extent)) return hipErrorInvalidValue;
  return put_task(where, (node_task){.type = hipGraphNodeTypeMemcpy,
                                     .work = {.kind = OPERATION_TRANSFER, .transfer = plan.box},
                                     .copy = *copy});
}

hipError_t hipGraphAddMemcpyNode(hipGraphNode_t *pGraphNode, hipGraph_t graph,
                                 const hipGraphNode_t *pDependencies, size_t numDependencies,
                                 const hipMemcpy3DParms *pCopyParams) {
  return API_CALL(put_copy(NEW_NODE, pCopyParams));
}

hipError_t hipGraphMemcpyNodeSetParams(hipGraphNode_t node, const hipMemcpy3DParms *pNodeParams) {
  return API_CALL(put_copy(GRAPH_NODE, pNodeParams));
}

hipError_t hipGraphExecMemcpyNodeSetParams(hipGraphExec_t hGraphExec, hipGraphNode_t node,
                                           hipMemcpy3DParms *pNodeParams) {
  return API_CALL(put_copy(EXECUTABLE_NODE, pNodeParams));
}

static hipError_t put_linear_copy(place where, void *to, const void *from, size_t size,
                                  hipMemcpyKind direction) {
  hipMemcpy3DParms request = linear_request(to, from, size, direction);
  return put_copy(where, &request);
}

hipError_t hipGraphAddMemcpyNode1D(hipGraphNode_t *pGraphNode, hipGraph_t graph,
                                   const hipGraphNode_t *pDependencies, size_t numDependencies,
                                   void *dst, const void *src, size_t count, hipMemcpyKind kind) {
  return API_CALL(put_linear_copy(NEW_NODE, dst, src, count, kind));
}

hipError_t hipGraphMemcpyNodeSetParams1D(hipGraphNode_t node, void *dst, const void *src,
                                         size_t count, hipMemcpyKind kind) {
  return API_CALL(put_linear_copy(GRAPH_NODE, dst, src, count, kind));
}

hipError_t hipGraphExecMemcpyNodeSetParams1D(hipGraphExec_t hGraphExec, hipGraphNode_t node,
                                             void *dst, const void *src, size_t count,
                                             hipMemcpyKind kind) {
  return API_CALL(put_linear_copy(EXECUTABLE_NODE, dst, src, count, kind));
}

static hipError_t put_symbol_write(place where, const void *symbol, const void *from, size_t size,
                                   size_t offset, hipMemcpyKind direction) {
  hipMemcpy3DParms request;
  TRY(symbol_write_request(symbol, from, size, offset, direction, &request));
  return put_copy(where, &request);
}

hipError_t hipGraphAddMemcpyNodeToSymbol(hipGraphNode_t *pGraphNode, hipGraph_t graph,
                                         const hipGraphNode_t *pDependencies,
                                         size_t numDependencies, const void *symbol,
                                         const void *src, size_t count, size_t offset,
                                         hipMemcpyKind kind) {
  return API_CALL(put_symbol_write(NEW_NODE, symbol, src, count, offset, kind));
}

hipError_t hipGraphMemcpyNodeSetParamsToSymbol(hipGraphNode_t node, const void *symbol,
                                               const void *src, size_t count, size_t offset,
                                               hipMemcpyKind kind) {
  return API_CALL(put_symbol_write(GRAPH_NODE, symbol, src, count, offset, kind));
}

hipError_t hipGraphExecMemcpyNodeSetParamsToSymbol(hipGraphExec_t hGraphExec, hipGraphNode_t node,
                                                   const void *symbol, const void *src,
                                                   size_t count, size_t offset,
                                                   hipMemcpyKind kind) {
  return API_CALL(put_symbol_write(EXECUTABLE_NODE, symbol, src, count, offset, kind));
}

static hipError_t put_symbol_read(place where, void *to, const void *symbol, size_t size,
                                  size_t offset, hipMemcpyKind direction) {
  hipMemcpy3DParms request;
  TRY(symbol_read_request(to, symbol, size, offset, direction, &request));
  return put_copy(where, &request);
}

hipError_t hipGraphAddMemcpyNodeFromSymbol(hipGraphNode_t *pGraphNode, hipGraph_t graph,
                                           const hipGraphNode_t *pDependencies,
                                           size_t numDependencies, void *dst, const void *symbol,
                                           size_t count, size_t offset, hipMemcpyKind kind) {
  return API_CALL(put_symbol_read(NEW_NODE, dst, symbol, count, offset, kind));
}

hipError_t hipGraphMemcpyNodeSetParamsFromSymbol(hipGraphNode_t node, void *dst, const void *symbol,
                                                 size_t count, size_t offset, hipMemcpyKind kind) {
  return API_CALL(put_symbol_read(GRAPH_NODE, dst, symbol, count, offset, kind));
}

hipError_t hipGraphExecMemcpyNodeSetParamsFromSymbol(hipGraphExec_t hGraphExec, hipGraphNode_t node,
                                                     void *dst, const void *symbol, size_t count,
                                                     size_t offset, hipMemcpyKind kind) {
  return API_CALL(put_symbol_read(EXECUTABLE_NODE, dst, symbol, count, offset, kind));
}

hipError_t put_kernel(place where, const hipKernelNodeParams *launch) {
  if (!launch) return hipErrorInvalidValue;
  operation work;
  TRY(operation_for_kernel(launch, &work));
  hipError_t status = put_task(where, node_task_for(work));
  operation_release(&work);
  return status;
}

hipError_t hipGraphAddKernelNode(hipGraphNode_t *pGraphNode, hipGraph_t graph,
                                 const hipGraphNode_t *pDependencies, size_t numDependencies,
                                 const hipKernelNodeParams *pNodeParams) {
  return API_CALL(put_kernel(NEW_NODE, pNodeParams));
}

hipError_t hipGraphKernelNodeSetParams(hipGraphNode_t node,
                                       const hipKernelNodeParams *pNodeParams) {
  return API_CALL(put_kernel(GRAPH_NODE, pNodeParams));
}

hipError_t hipGraphExecKernelNodeSetParams(hipGraphExec_t hGraphExec, hipGraphNode_t node,
                                           const hipKernelNodeParams *pNodeParams) {
  return API_CALL(put_kernel(EXECUTABLE_NODE, pNodeParams));
}

hipError_t put_host_call(place where, const hipHostNodeParams *call) {
  if (!call || !call->fn) return hipErrorInvalidValue;
  return put_task(where, node_task_for((operation){.kind = OPERATION_HOST_CALL,
                                                   .host_call = {call->fn, call->userData}}));
}

hipError_t hipGraphAddHostNode(hipGraphNode_t *pGraphNode, hipGraph_t graph,
                               const hipGraphNode_t *pDependencies, size_t numDependencies,
                               const hipHostNodeParams *pNodeParams) {
  return API_CALL(put_host_call(NEW_NODE, pNodeParams));
}

hipError_t hipGraphHostNodeSetParams(hipGraphNode_t node, const hipHostNodeParams *pNodeParams) {
  return API_CALL(put_host_call(GRAPH_NODE, pNodeParams));
}

hipError_t hipGraphExecHostNodeSetParams(hipGraphExec_t hGraphExec, hipGraphNode_t node,
                                         const hipHostNodeParams *pNodeParams) {
  return API_CALL(put_host_call(EXECUTABLE_NODE, pNodeParams));
}

hipError_t hipGraphAddEmptyNode(hipGraphNode_t *pGraphNode, hipGraph_t graph,
                                const hipGraphNode_t *pDependencies, size_t numDependencies) {
  return API_CALL(put_task(NEW_NODE, (node_task){.type = hipGraphNodeTypeEmpty}));
}

static hipError_t get_type(const graph_node *node, hipGraphNodeType *type) {
  if (!handle_is(node, HANDLE_GRAPH_NODE) || !type) return hipErrorInvalidValue;
  *type = node->task.type;
  return hipSuccess;
}

hipError_t hipGraphNodeGetType(hipGraphNode_t node, hipGraphNodeType *pType) {
  return API_CALL(get_type(node, pType));
}

static hipError_t get_parameters(const graph_node *node, hipGraphNodeType type, void *result) {
  TRY(node_check_type(node, type));
  if (!result) return hipErrorInvalidValue;
  const operation *work = &node->task.work;
  if (type == hipGraphNodeTypeMemset) {
    *(hipMemsetParams *)result = node->task.fill;
  } else if (type == hipGraphNodeTypeMemcpy) {
    *(hipMemcpy3DParms *)result = node->task.copy;
  } else if (type == hipGraphNodeTypeHost) {
    *(hipHostNodeParams *)result =
        (hipHostNodeParams){work->host_call.function, work->host_call.argument};
  } else {
    *(hipKernelNodeParams *)result =
        (hipKernelNodeParams){.func = __extension__(void *) work->kernel.kernel,
                              .gridDim = work->kernel.grid,
                              .blockDim = work->kernel.block,
                              .kernelParams = (void **)work->kernel.arguments,
                              .sharedMemBytes = (unsigned)work->kernel.shared_bytes};
  }
  return hipSuccess;
}

hipError_t hipGraphMemsetNodeGetParams(hipGraphNode_t node, hipMemsetParams *pNodeParams) {
  return API_CALL(get_parameters(node, hipGraphNodeTypeMemset, pNodeParams));
}

hipError_t hipGraphMemcpyNodeGetParams(hipGraphNode_t node, hipMemcpy3DParms *pNodeParams) {
  return API_CALL(get_parameters(node, hipGraphNodeTypeMemcpy, pNodeParams));
}

hipError_t hipGraphKernelNodeGetParams(hipGraphNode_t node, hipKernelNodeParams *pNodeParams) {
  return API_CALL(get_parameters(node, hipGraphNodeTypeKernel, pNodeParams));
}

hipError_t hipGraphHostNodeGetParams(hipGraphNode_t node, hipHostNodeParams *pNodeParams) {
  return API_CALL(get_parameters(node, hipGraphNodeTypeHost, pNodeParams));
}
