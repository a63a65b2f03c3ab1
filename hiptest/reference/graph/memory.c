#include "hiptest/reference/graph/memory.h"

#include "hiptest/reference/graph/place.h"
#include "hiptest/reference/memory/pool/pool.h"

static uint64_t counters[MAX_DEVICES][hipGraphMemAttrReservedMemHigh + 1];

static void raise_to(uint64_t *counter, uint64_t least) {
  if (*counter < least) *counter = least;
}

void graph_memory_count(const allocation *memory, bool is_live) {
  uint64_t *bytes = counters[memory->device];
  const uint64_t used = bytes[hipGraphMemAttrUsedMemCurrent] +=
      is_live ? memory->size : -memory->size;
  raise_to(&bytes[hipGraphMemAttrUsedMemHigh], used);
  raise_to(&bytes[hipGraphMemAttrReservedMemCurrent], used);
  raise_to(&bytes[hipGraphMemAttrReservedMemHigh], bytes[hipGraphMemAttrReservedMemCurrent]);
}

static hipError_t get_counter(int device, hipGraphMemAttributeType attribute, uint64_t *value) {
  TRY(check_device(device));
  if (!value || (unsigned)attribute > hipGraphMemAttrReservedMemHigh) return hipErrorInvalidValue;
  *value = counters[device][attribute];
  return hipSuccess;
}

hipError_t hipDeviceGetGraphMemAttribute(int device, hipGraphMemAttributeType attr, void *value) {
  return API_CALL(get_counter(device, attr, value));
}

static hipError_t reset_counter(int device, hipGraphMemAttributeType attribute,
                                const uint64_t *value) {
  TRY(check_device(device));
  const bool is_used = attribute == hipGraphMemAttrUsedMemHigh;
  if (!value || *value != 0 || (!is_used && attribute != hipGraphMemAttrReservedMemHigh))
    return hipErrorInvalidValue;
  counters[device][attribute] =
      counters[device][is_used ? hipGraphMemAttrUsedMemCurrent : hipGraphMemAttrReservedMemCurrent];
  return hipSuccess;
}

hipError_t hipDeviceSetGraphMemAttribute(int device, hipGraphMemAttributeType attr, void *value) {
  return API_CALL(reset_counter(device, attr, value));
}

static hipError_t trim(int device) {
  TRY(check_device(device));
  counters[device][hipGraphMemAttrReservedMemCurrent] =
      counters[device][hipGraphMemAttrUsedMemCurrent];
  return hipSuccess;
}

hipError_t hipDeviceGraphMemTrim(int device) {
  return API_CALL(trim(device));
}

static bool has_node(hipGraph_t graph, hipGraphNodeType type, const void *pointer) {
  for (size_t i = 0; i < graph->count; i++) {
    const node_task *job = &graph->nodes[i]->task;
    if (job->type == type && job->block.dptr == pointer) return true;
  }
  return false;
}

bool graph_memory_is_unfreed(hipGraph_t graph) {
  for (size_t i = 0; i < graph->count; i++) {
    const node_task *job = &graph->nodes[i]->task;
    if (job->type == hipGraphNodeTypeMemAlloc &&
        !has_node(graph, hipGraphNodeTypeMemFree, job->block.dptr) &&
        graph_block_is_live(allocation_find(job->block.dptr, 1))) {
      return true;
    }
  }
  return false;
}

hipError_t put_allocation(place where, hipMemAllocNodeParams *wanted) {
  if (!wanted || !wanted->bytesize || wanted->poolProps.allocType != hipMemAllocationTypePinned)
    return hipErrorInvalidValue;
  TRY(check_location(&wanted->poolProps.location));
  node_task job = {.type = hipGraphNodeTypeMemAlloc};
  TRY(graph_block_create(wanted->poolProps.location.id, wanted->bytesize, &wanted->dptr,
                         &job.work));
  job.block = (hipMemAllocNodeParams){
      .poolProps = wanted->poolProps, .bytesize = wanted->bytesize, .dptr = wanted->dptr};
  const hipError_t status = put_task(where, job);
  operation_release(&job.work);
  return status;
}

hipError_t hipGraphAddMemAllocNode(hipGraphNode_t *pGraphNode, hipGraph_t graph,
                                   const hipGraphNode_t *pDependencies, size_t numDependencies,
                                   hipMemAllocNodeParams *pNodeParams) {
  return API_CALL(put_allocation(NEW_NODE, pNodeParams));
}

hipError_t put_free(place where, void *pointer) {
  if (!handle_is(where.graph, HANDLE_GRAPH) ||
      has_node(where.graph, hipGraphNodeTypeMemFree, pointer))
    return hipErrorInvalidValue;
  node_task job = {.type = hipGraphNodeTypeMemFree, .block.dptr = pointer};
  TRY(free_operation(pointer, true, &job.work));
  return put_task(where, job);
}

hipError_t hipGraphAddMemFreeNode(hipGraphNode_t *pGraphNode, hipGraph_t graph,
                                  const hipGraphNode_t *pDependencies, size_t numDependencies,
                                  void *dev_ptr) {
  return API_CALL(put_free(NEW_NODE, dev_ptr));
}

static hipError_t get_allocation(const graph_node *node, hipMemAllocNodeParams *result) {
  TRY(node_check_type(node, hipGraphNodeTypeMemAlloc));
  if (!result) return hipErrorInvalidValue;
  *result = node->task.block;
  return hipSuccess;
}

hipError_t hipGraphMemAllocNodeGetParams(hipGraphNode_t node, hipMemAllocNodeParams *pNodeParams) {
  return API_CALL(get_allocation(node, pNodeParams));
}

static hipError_t get_freed(const graph_node *node, void **result) {
  TRY(node_check_type(node, hipGraphNodeTypeMemFree));
  if (!result) return hipErrorInvalidValue;
  *result = node->task.block.dptr;
  return hipSuccess;
}

hipError_t hipGraphMemFreeNodeGetParams(hipGraphNode_t node, void *dev_ptr) {
  return API_CALL(get_freed(node, dev_ptr));
}
