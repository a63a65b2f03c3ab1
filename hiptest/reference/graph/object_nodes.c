// Nodes that stand for another object: a child graph, an event or an external semaphore.
#include "hiptest/reference/graph/place.h"

hipError_t put_child(place where, hipGraph_t child) {
  if (!handle_is(child, HANDLE_GRAPH)) return hipErrorInvalidValue;
  TRY(graph_check_no_memory_nodes(child));
  return put_task(where, (node_task){.type = hipGraphNodeTypeGraph, .child = child});
}

hipError_t hipGraphAddChildGraphNode(hipGraphNode_t *pGraphNode, hipGraph_t graph,
                                     const hipGraphNode_t *pDependencies, size_t numDependencies,
                                     hipGraph_t childGraph) {
  return API_CALL(put_child(NEW_NODE, childGraph));
}

hipError_t hipGraphExecChildGraphNodeSetParams(hipGraphExec_t hGraphExec, hipGraphNode_t node,
                                               hipGraph_t childGraph) {
  return API_CALL(put_child(EXECUTABLE_NODE, childGraph));
}

static hipError_t get_child(const graph_node *node, hipGraph_t *result) {
  TRY(node_check_type(node, hipGraphNodeTypeGraph));
  if (!result) return hipErrorInvalidValue;
  node->task.child->is_embedded = true;
  *result = graph_publish(node->task.child);
  return hipSuccess;
}

hipError_t hipGraphChildGraphNodeGetGraph(hipGraphNode_t node, hipGraph_t *pGraph) {
  return API_CALL(get_child(node, pGraph));
}

hipError_t put_event(place where, hipGraphNodeType type, hipEvent_t event) {
  if (!handle_is(event, HANDLE_EVENT)) return hipErrorInvalidValue;
  return put_task(where, (node_task){.type = type, .event = event});
}

static hipError_t get_event(const graph_node *node, hipGraphNodeType type, hipEvent_t *result) {
  TRY(node_check_type(node, type));
  if (!result) return hipErrorInvalidValue;
  *result = node->task.event;
  return hipSuccess;
}

hipError_t hipGraphAddEventRecordNode(hipGraphNode_t *pGraphNode, hipGraph_t graph,
                                      const hipGraphNode_t *pDependencies, size_t numDependencies,
                                      hipEvent_t event) {
  return API_CALL(put_event(NEW_NODE, hipGraphNodeTypeEventRecord, event));
}

hipError_t hipGraphEventRecordNodeGetEvent(hipGraphNode_t node, hipEvent_t *event_out) {
  return API_CALL(get_event(node, hipGraphNodeTypeEventRecord, event_out));
}

hipError_t hipGraphEventRecordNodeSetEvent(hipGraphNode_t node, hipEvent_t event) {
  return API_CALL(put_event(GRAPH_NODE, hipGraphNodeTypeEventRecord, event));
}

hipError_t hipGraphExecEventRecordNodeSetEvent(hipGraphExec_t hGraphExec, hipGraphNode_t node,
                                               hipEvent_t event) {
  return API_CALL(put_event(EXECUTABLE_NODE, hipGraphNodeTypeEventRecord, event));
}

hipError_t hipGraphAddEventWaitNode(hipGraphNode_t *pGraphNode, hipGraph_t graph,
                                    const hipGraphNode_t *pDependencies, size_t numDependencies,
                                    hipEvent_t event) {
  return API_CALL(put_event(NEW_NODE, hipGraphNodeTypeWaitEvent, event));
}

hipError_t hipGraphEventWaitNodeGetEvent(hipGraphNode_t node, hipEvent_t *event_out) {
  return API_CALL(get_event(node, hipGraphNodeTypeWaitEvent, event_out));
}

hipError_t hipGraphEventWaitNodeSetEvent(hipGraphNode_t node, hipEvent_t event) {
  return API_CALL(put_event(GRAPH_NODE, hipGraphNodeTypeWaitEvent, event));
}

hipError_t hipGraphExecEventWaitNodeSetEvent(hipGraphExec_t hGraphExec, hipGraphNode_t node,
                                             hipEvent_t event) {
  return API_CALL(put_event(EXECUTABLE_NODE, hipGraphNodeTypeWaitEvent, event));
}

// The reference imports no semaphore, so no graph has such a node, and no arguments are valid.
#define ALWAYS_REFUSED(name, ...)          \
  hipError_t name(__VA_ARGS__) {           \
    return API_CALL(hipErrorInvalidValue); \
  }
#define SEMAPHORE_NODE(kind)                                                                     \
  ALWAYS_REFUSED(hipGraphAddExternalSemaphores##kind##Node, hipGraphNode_t *pGraphNode,          \
                 hipGraph_t graph, const hipGraphNode_t *pDependencies, size_t numDependencies,  \
                 const hipExternalSemaphore##kind##NodeParams *nodeParams)                       \
  ALWAYS_REFUSED(hipGraphExternalSemaphores##kind##NodeGetParams, hipGraphNode_t hNode,          \
                 SEMAPHORE_RESULT hipExternalSemaphore##kind##NodeParams *params_out)            \
  ALWAYS_REFUSED(hipGraphExternalSemaphores##kind##NodeSetParams, hipGraphNode_t hNode,          \
                 const hipExternalSemaphore##kind##NodeParams *nodeParams)                       \
  ALWAYS_REFUSED(hipGraphExecExternalSemaphores##kind##NodeSetParams, hipGraphExec_t hGraphExec, \
                 hipGraphNode_t hNode, const hipExternalSemaphore##kind##NodeParams *nodeParams)

#pragma GCC diagnostic ignored "-Wunused-parameter"
// NOLINTBEGIN(misc-unused-parameters)
SEMAPHORE_NODE(Signal)
SEMAPHORE_NODE(Wait)
// NOLINTEND(misc-unused-parameters)
