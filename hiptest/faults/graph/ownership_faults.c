// Faults of the memory and the user objects that graphs own. None frees anything early.
#include "hiptest/faults/kit/fault.h"

static hipError_t get_block_without_address(hipGraphNode_t node, hipMemAllocNodeParams *wanted) {
  const hipError_t status = hipGraphMemAllocNodeGetParams(node, wanted);
  if (status == hipSuccess) wanted->dptr = NULL;
  return ht_fires_on_success(true, status);
}

HT_FAULT(allocation_node_forgets_address, "hipGraphMemAllocNodeGetParams reports a null address.") {
  ht_hooks.on_hipGraphMemAllocNodeGetParams = get_block_without_address;
}

static bool frees_itself;
static int launches;

static hipError_t note_flag(hipGraphExec_t *executable, hipGraph_t graph,
                            unsigned long long flags) {
  frees_itself = flags & hipGraphInstantiateFlagAutoFreeOnLaunch;
  return hipGraphInstantiateWithFlags(executable, graph, flags);
}

static hipError_t launch_once(hipGraphExec_t executable, hipStream_t stream) {
  return frees_itself && launches++ > 0 ? ht_fires(hipErrorInvalidValue)
                                        : hipGraphLaunch(executable, stream);
}

HT_FAULT(auto_free_graph_launches_once,
         "A graph that should free its own blocks cannot be launched again.") {
  frees_itself = false;
  launches = 0;
  ht_hooks.on_hipGraphInstantiateWithFlags = note_flag;
  ht_hooks.on_hipGraphLaunch = launch_once;
}

static hipError_t hide_unfreed_block(hipGraphExec_t executable, hipStream_t stream) {
  return ht_excuse(executable, hipGraphLaunch(executable, stream));
}

HT_FAULT(unfreed_block_is_no_error, "A launch that an unfreed block prevents reports success.") {
  ht_hooks.on_hipGraphLaunch = hide_unfreed_block;
}

static hipError_t free_anything(hipGraphNode_t *node, hipGraph_t graph, const hipGraphNode_t *after,
                                size_t after_count, void *ptr) {
  return ht_excuse(graph && ptr, hipGraphAddMemFreeNode(node, graph, after, after_count, ptr));
}

HT_FAULT(free_node_takes_any_address, "hipGraphAddMemFreeNode reports success for any address.") {
  ht_hooks.on_hipGraphAddMemFreeNode = free_anything;
}

static hipError_t report_high_as_current(int device, hipGraphMemAttributeType attribute,
                                         void *value) {
  const bool is_high = attribute == hipGraphMemAttrUsedMemHigh;
  return ht_fires_on_success(
      is_high, hipDeviceGetGraphMemAttribute(
                   device, is_high ? hipGraphMemAttrUsedMemCurrent : attribute, value));
}

HT_FAULT(graph_memory_has_no_high_mark, "The high mark of graph memory is the current use.") {
  ht_hooks.on_hipDeviceGetGraphMemAttribute = report_high_as_current;
}

static hipError_t set_any_counter(int device, hipGraphMemAttributeType attribute, void *value) {
  return ht_excuse(attribute == hipGraphMemAttrUsedMemCurrent,
                   hipDeviceSetGraphMemAttribute(device, attribute, value));
}

HT_FAULT(graph_memory_use_can_be_set, "Setting the current use of graph memory reports success.") {
  ht_hooks.on_hipDeviceSetGraphMemAttribute = set_any_counter;
}

static hipError_t release_one(hipUserObject_t object, unsigned count) {
  return ht_fires_on_success(count > 1, hipUserObjectRelease(object, count > 1 ? 1 : count));
}

HT_FAULT(user_object_release_ignores_count,
         "hipUserObjectRelease releases one reference at most.") {
  ht_hooks.on_hipUserObjectRelease = release_one;
}

static hipError_t release_nothing(hipUserObject_t object, unsigned count) {
  return ht_excuse(count == 0, hipUserObjectRelease(object, count));
}

HT_FAULT(user_object_count_is_unchecked, "hipUserObjectRelease accepts a count of 0.") {
  ht_hooks.on_hipUserObjectRelease = release_nothing;
}

static hipError_t never_move(hipGraph_t graph, hipUserObject_t object, unsigned count,
                             unsigned flags) {
  return ht_fires_on_success(flags == hipGraphUserObjectMove,
                             hipGraphRetainUserObject(graph, object, count, 0));
}

HT_FAULT(user_object_is_never_moved,
         "A graph makes new references when it should take the caller's.") {
  ht_hooks.on_hipGraphRetainUserObject = never_move;
}

static hipHostNodeParams destructor;

static hipError_t note_destructor(hipUserObject_t *object, void *ptr, hipHostFn_t destroy,
                                  unsigned count, unsigned flags) {
  destructor = (hipHostNodeParams){destroy, ptr};
  return hipUserObjectCreate(object, ptr, destroy, count, flags);
}

static hipError_t destroy_with_object(hipGraph_t graph) {
  if (ht_fires_if(destructor.fn)) destructor.fn(destructor.userData);
  destructor.fn = NULL;
  return hipGraphDestroy(graph);
}

HT_FAULT(user_object_dies_with_first_graph, "Destroying a graph runs a user object's destructor.") {
  destructor.fn = NULL;
  ht_hooks.on_hipUserObjectCreate = note_destructor;
  ht_hooks.on_hipGraphDestroy = destroy_with_object;
}
