// The forms that came with HIP 6: nodes of any type, driver-style nodes, and batches.
#include <string.h>

#include "hiptest/reference/graph/place.h"
#include "hiptest/reference/memory/transfer/copy.h"

#if HAS_LATER_GRAPH_FUNCTIONS
// The driver-style functions name their parameters differently.
#define NEW_DRIVER_NODE \
  ((place){TO_NEW_NODE, phGraphNode, hGraph, dependencies, numDependencies, NULL, NULL})

static hipError_t put_any(place where, hipGraphNodeParams *work) {
  if (!work) return hipErrorInvalidValue;
  const bool is_new = where.kind == TO_NEW_NODE;
  switch (work->type) {
    case hipGraphNodeTypeKernel:
      return put_kernel(where, &work->kernel);
    case hipGraphNodeTypeMemcpy:
      return put_copy(where, &work->memcpy.copyParams);
    case hipGraphNodeTypeMemset:
      return put_fill(where, &work->memset);
    case hipGraphNodeTypeHost:
      return put_host_call(where, &work->host);
    case hipGraphNodeTypeGraph:
      return put_child(where, work->graph.graph);
    case hipGraphNodeTypeEmpty:
      return put_task(where, (node_task){.type = work->type});
    case hipGraphNodeTypeWaitEvent:
      return put_event(where, work->type, work->eventWait.event);
    case hipGraphNodeTypeEventRecord:
      return put_event(where, work->type, work->eventRecord.event);
    case hipGraphNodeTypeMemAlloc:
      return is_new ? put_allocation(where, &work->alloc) : hipErrorNotSupported;
    case hipGraphNodeTypeMemFree:
      return is_new ? put_free(where, work->free.dptr) : hipErrorNotSupported;
    default:
      return hipErrorInvalidValue;
  }
}

hipError_t hipGraphAddNode(hipGraphNode_t *pGraphNode, hipGraph_t graph,
                           const hipGraphNode_t *pDependencies, size_t numDependencies,
                           hipGraphNodeParams *nodeParams) {
  return API_CALL(put_any(NEW_NODE, nodeParams));
}

hipError_t hipGraphNodeSetParams(hipGraphNode_t node, hipGraphNodeParams *nodeParams) {
  return API_CALL(put_any(GRAPH_NODE, nodeParams));
}

hipError_t hipGraphExecNodeSetParams(hipGraphExec_t graphExec, hipGraphNode_t node,
                                     hipGraphNodeParams *nodeParams) {
  const place where = {.kind = TO_EXECUTABLE_NODE, .node = node, .executable = graphExec};
  return API_CALL(put_any(where, nodeParams));
}

static hipError_t put_driver_copy(place where, const HIP_MEMCPY3D *copy) {
  node_task job = {
      .type = hipGraphNodeTypeMemcpy, .given = (void *)copy, .given_size = sizeof *copy};
  copy_plan plan;
  TRY(copy_volume_request(copy, &job.copy));
  TRY(copy_prepare(&job.copy, &plan));
  if (box_is_empty(job.copy.extent)) return hipErrorInvalidValue;
  job.work = (operation){.kind = OPERATION_TRANSFER, .transfer = plan.box};
  return put_task(where, job);
}

// Only a node that a driver-style call has described can be read that way.
static hipError_t get_driver_copy(const graph_node *node, HIP_MEMCPY3D *result) {
  TRY(node_check_type(node, hipGraphNodeTypeMemcpy));
  if (!result || !node->task.given) return hipErrorInvalidValue;
  memcpy(result, node->task.given, sizeof *result);
  return hipSuccess;
}

hipError_t hipDrvGraphAddMemcpyNode(hipGraphNode_t *phGraphNode, hipGraph_t hGraph,
                                    const hipGraphNode_t *dependencies, size_t numDependencies,
                                    const HIP_MEMCPY3D *copyParams, hipCtx_t ctx) {
  return API_CALL(ctx ? put_driver_copy(NEW_DRIVER_NODE, copyParams) : hipErrorInvalidValue);
}

hipError_t hipDrvGraphMemcpyNodeGetParams(hipGraphNode_t node, HIP_MEMCPY3D *nodeParams) {
  return API_CALL(get_driver_copy(node, nodeParams));
}

hipError_t hipDrvGraphMemcpyNodeSetParams(hipGraphNode_t node, const HIP_MEMCPY3D *nodeParams) {
  return API_CALL(put_driver_copy(GRAPH_NODE, nodeParams));
}

hipError_t hipDrvGraphExecMemcpyNodeSetParams(hipGraphExec_t hGraphExec, hipGraphNode_t node,
                                              const HIP_MEMCPY3D *copyParams, hipCtx_t ctx) {
  return API_CALL(ctx ? put_driver_copy(EXECUTABLE_NODE, copyParams) : hipErrorInvalidValue);
}

hipError_t hipDrvGraphAddMemsetNode(hipGraphNode_t *phGraphNode, hipGraph_t hGraph,
                                    const hipGraphNode_t *dependencies, size_t numDependencies,
                                    const hipMemsetParams *memsetParams, hipCtx_t ctx) {
  return API_CALL(ctx ? put_fill(NEW_DRIVER_NODE, memsetParams) : hipErrorInvalidValue);
}

hipError_t hipDrvGraphExecMemsetNodeSetParams(hipGraphExec_t hGraphExec, hipGraphNode_t node,
                                              const hipMemsetParams *memsetParams, hipCtx_t ctx) {
  return API_CALL(ctx ? put_fill(EXECUTABLE_NODE, memsetParams) : hipErrorInvalidValue);
}

hipError_t hipDrvGraphAddMemFreeNode(hipGraphNode_t *phGraphNode, hipGraph_t hGraph,
                                     const hipGraphNode_t *dependencies, size_t numDependencies,
                                     hipDeviceptr_t dptr) {
  return API_CALL(put_free(NEW_DRIVER_NODE, dptr));
}

static hipError_t put_batch(place where, const hipBatchMemOpNodeParams *batch) {
  if (!batch || !batch->ctx) return hipErrorInvalidValue;
  node_task job = {.type = hipGraphNodeTypeBatchMemOp,
                   .context = batch->ctx,
                   .given = batch->paramArray,
                   .given_size = batch->count * sizeof *batch->paramArray};
  TRY(operation_for_batch(batch->paramArray, batch->count, batch->flags, &job.work));
  const hipError_t status = put_task(where, job);
  operation_release(&job.work);
  return status;
}

static hipError_t get_batch(const graph_node *node, hipBatchMemOpNodeParams *result) {
  TRY(node_check_type(node, hipGraphNodeTypeBatchMemOp));
  if (!result) return hipErrorInvalidValue;
  *result = (hipBatchMemOpNodeParams){
      .ctx = node->task.context,
      .count = (unsigned)(node->task.given_size / sizeof *result->paramArray),
      .paramArray = node->task.given};
  return hipSuccess;
}

hipError_t hipGraphAddBatchMemOpNode(hipGraphNode_t *phGraphNode, hipGraph_t hGraph,
                                     const hipGraphNode_t *dependencies, size_t numDependencies,
                                     const hipBatchMemOpNodeParams *nodeParams) {
  return API_CALL(put_batch(NEW_DRIVER_NODE, nodeParams));
}

hipError_t hipGraphBatchMemOpNodeGetParams(hipGraphNode_t node,
                                           hipBatchMemOpNodeParams *nodeParams_out) {
  return API_CALL(get_batch(node, nodeParams_out));
}

hipError_t hipGraphBatchMemOpNodeSetParams(hipGraphNode_t node,
                                           hipBatchMemOpNodeParams *nodeParams) {
  return API_CALL(put_batch(GRAPH_NODE, nodeParams));
}

hipError_t hipGraphExecBatchMemOpNodeSetParams(hipGraphExec_t hGraphExec, hipGraphNode_t node,
                                               const hipBatchMemOpNodeParams *nodeParams) {
  return API_CALL(put_batch(EXECUTABLE_NODE, nodeParams));
}
#endif
