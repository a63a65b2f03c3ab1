// Faults of the nodes that the memory graphs' faults leave out, and of kernel nodes' attributes.
#include "hiptest/faults/kit/fault.h"

static hipError_t add_any_as_root(hipGraphNode_t *node, hipGraph_t graph,
                                  const hipGraphNode_t *after, size_t after_count,
                                  hipGraphNodeParams *work) {
  if (!work || work->type == hipGraphNodeTypeMemFree)
    return hipGraphAddNode(node, graph, after, after_count, work);
  return ht_fires_on_success(after_count > 0, hipGraphAddNode(node, graph, NULL, 0, work));
}

HT_FAULT(any_node_loses_dependencies,
         "hipGraphAddNode ignores the dependencies of all but a free.") {
  ht_hooks.on_hipGraphAddNode = add_any_as_root;
}

static hipError_t add_any_type(hipGraphNode_t *node, hipGraph_t graph, const hipGraphNode_t *after,
                               size_t after_count, hipGraphNodeParams *work) {
  return ht_excuse(work && work->type > hipGraphNodeTypeCount,
                   hipGraphAddNode(node, graph, after, after_count, work));
}

HT_FAULT(any_node_type_is_unchecked, "hipGraphAddNode accepts a type that does not exist.") {
  ht_hooks.on_hipGraphAddNode = add_any_type;
}

static hipError_t set_any_in_graph_too(hipGraphExec_t executable, hipGraphNode_t node,
                                       hipGraphNodeParams *work) {
  const hipError_t status = hipGraphExecNodeSetParams(executable, node, work);
  return status == hipSuccess ? ht_fires(hipGraphNodeSetParams(node, work)) : status;
}

HT_FAULT(any_executable_edit_reaches_graph, "hipGraphExecNodeSetParams changes the graph too.") {
  ht_hooks.on_hipGraphExecNodeSetParams = set_any_in_graph_too;
}

static hipError_t set_but_keep_grid(hipGraphExec_t executable, hipGraphNode_t node,
                                    const hipKernelNodeParams *work) {
  hipKernelNodeParams old;
  if (!work || hipGraphKernelNodeGetParams(node, &old) != hipSuccess)
    return hipGraphExecKernelNodeSetParams(executable, node, work);
  hipKernelNodeParams wrong = *work;
  wrong.gridDim = old.gridDim;
  return ht_fires_on_success(old.gridDim.x != work->gridDim.x,
                             hipGraphExecKernelNodeSetParams(executable, node, &wrong));
}

HT_FAULT(executable_kernel_edit_keeps_grid,
         "A kernel in an executable graph keeps its first grid.") {
  ht_hooks.on_hipGraphExecKernelNodeSetParams = set_but_keep_grid;
}

static hipError_t get_copy_without_width(hipGraphNode_t node, HIP_MEMCPY3D *work) {
  const hipError_t status = hipDrvGraphMemcpyNodeGetParams(node, work);
  if (status == hipSuccess) work->WidthInBytes = 0;
  return ht_fires_on_success(true, status);
}

HT_FAULT(driver_copy_node_forgets_width, "hipDrvGraphMemcpyNodeGetParams reports a width of 0.") {
  ht_hooks.on_hipDrvGraphMemcpyNodeGetParams = get_copy_without_width;
}

static hipError_t set_copy_of_null(hipGraphNode_t node, HIP_MEMCPY3D *work) {
  return ht_excuse(!node, hipDrvGraphMemcpyNodeSetParams(node, work));
}

HT_FAULT(null_driver_node_can_be_changed, "hipDrvGraphMemcpyNodeSetParams accepts a null node.") {
  ht_hooks.on_hipDrvGraphMemcpyNodeSetParams = set_copy_of_null;
}

static hipError_t add_wait_to_null(hipGraphNode_t *node, hipGraph_t graph,
                                   const hipGraphNode_t *after, size_t after_count,
                                   const hipExternalSemaphoreWaitNodeParams *work) {
  return ht_excuse(!graph,
                   hipGraphAddExternalSemaphoresWaitNode(node, graph, after, after_count, work));
}

HT_FAULT(semaphore_node_needs_no_graph, "A wait for a semaphore can be added to a null graph.") {
  ht_hooks.on_hipGraphAddExternalSemaphoresWaitNode = add_wait_to_null;
}

// The batch that was last added. Its array must last until the graph is instantiated.
static hipGraphNode_t batch_node;
static hipBatchMemOpNodeParams batch;

static hipError_t add_batch_by_reference(hipGraphNode_t *node, hipGraph_t graph,
                                         const hipGraphNode_t *after, size_t after_count,
                                         const hipBatchMemOpNodeParams *work) {
  const hipError_t status = hipGraphAddBatchMemOpNode(node, graph, after, after_count, work);
  if (status != hipSuccess) return status;
  batch_node = *node;
  batch = *work;
  return status;
}

static hipError_t read_batch_late(hipGraphExec_t *executable, hipGraph_t graph,
                                  hipGraphNode_t *bad_node, char *log, size_t log_size) {
  if (batch_node) (void)ht_fires(hipGraphBatchMemOpNodeSetParams(batch_node, &batch));
  batch_node = NULL;
  return hipGraphInstantiate(executable, graph, bad_node, log, log_size);
}

HT_FAULT(batch_node_borrows_its_steps,
         "A batch node reads the caller's array when it is instantiated.") {
  batch_node = NULL;
  ht_hooks.on_hipGraphAddBatchMemOpNode = add_batch_by_reference;
  ht_hooks.on_hipGraphInstantiate = read_batch_late;
}

static hipError_t set_record_in_graph(hipGraphExec_t executable, hipGraphNode_t node,
                                      hipEvent_t event) {
  (void)executable;
  return ht_fires_on_success(true, hipGraphEventRecordNodeSetEvent(node, event));
}

HT_FAULT(executable_record_edit_goes_to_graph,
         "A new event for an executable graph's record node goes to the graph instead.") {
  ht_hooks.on_hipGraphExecEventRecordNodeSetEvent = set_record_in_graph;
}

static hipError_t keep_awaited_event(hipGraphExec_t executable, hipGraphNode_t node,
                                     hipEvent_t event) {
  hipEvent_t old = event;
  (void)hipGraphEventWaitNodeGetEvent(node, &old);
  return ht_fires_on_success(old != event,
                             hipGraphExecEventWaitNodeSetEvent(executable, node, old));
}

HT_FAULT(executable_wait_keeps_its_event,
         "An executable graph's wait node keeps its first event.") {
  ht_hooks.on_hipGraphExecEventWaitNodeSetEvent = keep_awaited_event;
}

static hipError_t only_switch_on(hipGraphNode_t node, hipKernelNodeAttrID attribute,
                                 const hipKernelNodeAttrValue *value) {
  const bool clears =
      value && attribute == hipKernelNodeAttributeCooperative && !value->cooperative;
  return clears ? ht_fires(hipSuccess) : hipGraphKernelNodeSetAttribute(node, attribute, value);
}

HT_FAULT(kernel_node_stays_cooperative,
         "A kernel node that is cooperative cannot be made ordinary.") {
  ht_hooks.on_hipGraphKernelNodeSetAttribute = only_switch_on;
}

static hipError_t copy_no_attribute(hipGraphNode_t src, hipGraphNode_t dst) {
  return src && dst ? ht_fires(hipSuccess) : hipGraphKernelNodeCopyAttributes(src, dst);
}

HT_FAULT(node_attributes_are_not_copied,
         "hipGraphKernelNodeCopyAttributes only checks its nodes.") {
  ht_hooks.on_hipGraphKernelNodeCopyAttributes = copy_no_attribute;
}
