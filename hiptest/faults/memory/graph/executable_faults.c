// Faults of instantiating, updating and launching a graph.
#include "hiptest/faults/kit/fault.h"
#include "hiptest/faults/kit/order.h"
#include "hiptest/faults/kit/pointers.h"

static hipError_t instantiate_and_run(hipGraphExec_t *executable, hipGraph_t graph,
                                      hipGraphNode_t *bad_node, char *log, size_t log_size) {
  const hipError_t status = hipGraphInstantiate(executable, graph, bad_node, log, log_size);
  if (status == hipSuccess && hipGraphLaunch(*executable, NULL) == hipSuccess) ht_fault_fired();
  return status;
}

HT_FAULT(instantiate_runs_graph, "Instantiating a graph runs it.") {
  ht_hooks.on_hipGraphInstantiate = instantiate_and_run;
}

// The graph's first node of that type, or null.
static hipGraphNode_t first_node(hipGraph_t graph, hipGraphNodeType wanted) {
  hipGraphNode_t nodes[16];
  size_t count = sizeof nodes / sizeof(hipGraphNode_t);
  if (!graph || hipGraphGetNodes(graph, nodes, &count) != hipSuccess) return NULL;
  for (size_t i = 0; i < count && i < sizeof nodes / sizeof(hipGraphNode_t); i++) {
    hipGraphNodeType type;
    if (hipGraphNodeGetType(nodes[i], &type) == hipSuccess && type == wanted) return nodes[i];
  }
  return NULL;
}

static struct {
  hipGraphExec_t executable;
  void *kernel;
} earlier;

static void forget_earlier(void) {
  earlier.executable = NULL;
}

static hipError_t instantiate_and_share(hipGraphExec_t *executable, hipGraph_t graph,
                                        hipGraphNode_t *bad_node, char *log, size_t log_size) {
  const hipError_t status = hipGraphInstantiate(executable, graph, bad_node, log, log_size);
  hipGraphNode_t node = status == hipSuccess ? first_node(graph, hipGraphNodeTypeKernel) : NULL;
  hipKernelNodeParams work;
  if (!node || hipGraphKernelNodeGetParams(node, &work) != hipSuccess) return status;
  if (earlier.executable && earlier.kernel == work.func) {
    hipGraphExecUpdateResult result;
    if (!ht_fires_if(hipGraphExecUpdate(earlier.executable, graph, &node, &result) == hipSuccess))
      (void)hipGetLastError();
  }
  earlier.executable = *executable;
  earlier.kernel = work.func;
  return status;
}

static hipError_t destroy_shared(hipGraphExec_t executable) {
  if (executable == earlier.executable) forget_earlier();
  return hipGraphExecDestroy(executable);
}

HT_FAULT(graphs_share_kernel_arguments,
         "A graph takes on the arguments of the next graph with the same kernel.") {
  ht_hooks.on_hipGraphInstantiate = instantiate_and_share;
  ht_hooks.on_hipGraphExecDestroy = destroy_shared;
  ht_armed_fault.before = forget_earlier;
}

static hipError_t update_refuses_2d_fill(hipGraphExec_t executable, hipGraph_t graph,
                                         hipGraphNode_t *bad_node,
                                         hipGraphExecUpdateResult *result) {
  hipGraphNode_t fill = first_node(graph, hipGraphNodeTypeMemset);
  hipMemsetParams work = {0};
  if (fill) (void)hipGraphMemsetNodeGetParams(fill, &work);
  if (!result || !ht_fires_if(work.height > 1))
    return hipGraphExecUpdate(executable, graph, bad_node, result);
  *result = hipGraphExecUpdateErrorParametersChanged;
  return hipErrorGraphExecUpdateFailure;
}

HT_FAULT(update_refuses_2d_fill, "hipGraphExecUpdate fails for a graph with a 2D fill.") {
  ht_hooks.on_hipGraphExecUpdate = update_refuses_2d_fill;
}

static hipError_t update_with_copy_is_dropped(hipGraphExec_t executable, hipGraph_t graph,
                                              hipGraphNode_t *bad_node,
                                              hipGraphExecUpdateResult *result) {
  if (!result || !ht_fires_if(first_node(graph, hipGraphNodeTypeMemcpy)))
    return hipGraphExecUpdate(executable, graph, bad_node, result);
  *result = hipGraphExecUpdateSuccess;
  return hipSuccess;
}

HT_FAULT(update_with_copy_is_dropped,
         "hipGraphExecUpdate reports success, and changes nothing, for a graph with a copy.") {
  ht_hooks.on_hipGraphExecUpdate = update_with_copy_is_dropped;
}

static atomic_uint launches;

static hipError_t launch_once(hipGraphExec_t executable, hipStream_t stream) {
  if (launches++ == 0) return hipGraphLaunch(executable, stream);
  ht_fault_fired();
  return hipSuccess;
}

HT_FAULT(graph_runs_only_once, "A graph's later launches do nothing.") {
  launches = 0;
  ht_hooks.on_hipGraphLaunch = launch_once;
}

static hipError_t skip_first_launch(hipGraphExec_t executable, hipStream_t stream) {
  if (launches++ > 0) return hipGraphLaunch(executable, stream);
  ht_fault_fired();
  return hipSuccess;
}

HT_CATCH_ALL(first_graph_launch_is_dropped, "A graph's first launch only uploads it.") {
  launches = 0;
  ht_hooks.on_hipGraphLaunch = skip_first_launch;
}

static hipError_t launch_past_the_queue(hipGraphExec_t executable, hipStream_t stream) {
  (void)stream;
  const ht_bypass bypass = ht_bypass_begin();
  return ht_bypass_finish(bypass, hipGraphLaunch(executable, bypass.stream));
}

HT_FAULT(graph_launch_jumps_queue, "A graph does not wait for earlier work in its stream.") {
  ht_will_bypass();
  ht_hooks.on_hipGraphLaunch = launch_past_the_queue;
}

static hipError_t queued_graph_launch_is_repeated(hipGraphExec_t executable, hipStream_t stream) {
  const bool is_repeated = ht_is_busy(stream);
  const hipError_t status = hipGraphLaunch(executable, stream);
  return ht_fires_if(status == hipSuccess && is_repeated) ? hipGraphLaunch(executable, stream)
                                                          : status;
}

HT_FAULT(queued_graph_launch_is_repeated, "A graph that is launched on a busy stream runs twice.") {
  ht_hooks.on_hipGraphLaunch = queued_graph_launch_is_repeated;
}

// The last device-to-device copy node, until its graph is first launched.
static struct late_copy {
  hipGraph_t graph;
  hipGraphNode_t node;
  void *dst;
  const void *src;
  size_t size;
  hipGraphExec_t executable;
} late;

static void forget_late_copy(void) {
  late = (struct late_copy){0};
}

static hipError_t add_late_copy(hipGraphNode_t *node, hipGraph_t graph, const hipGraphNode_t *after,
                                size_t count, void *dst, const void *src, size_t size,
                                hipMemcpyKind kind) {
  const hipError_t status =
      hipGraphAddMemcpyNode1D(node, graph, after, count, dst, src, size, kind);
  if (status == hipSuccess && ht_residence_of(dst) == HT_IS_DEVICE &&
      ht_residence_of(src) == HT_IS_DEVICE) {
    late = (struct late_copy){graph, *node, dst, src, size, NULL};
  }
  return status;
}

static hipError_t instantiate_late_copy(hipGraphExec_t *executable, hipGraph_t graph,
                                        hipGraphNode_t *bad_node, char *log, size_t log_size) {
  const hipError_t status = hipGraphInstantiate(executable, graph, bad_node, log, log_size);
  if (status == hipSuccess && graph == late.graph && first_node(graph, hipGraphNodeTypeKernel))
    late.executable = *executable;
  return status;
}

static hipError_t destroy_late_copy(hipGraph_t graph) {
  if (graph == late.graph) forget_late_copy();
  return hipGraphDestroy(graph);
}

static hipError_t launch_before_copy(hipGraphExec_t executable, hipStream_t stream) {
  if (!executable || executable != late.executable) return hipGraphLaunch(executable, stream);
  late.executable = NULL;
  const bool is_late = ht_fires_if(hipGraphNodeSetEnabled(executable, late.node, 0) == hipSuccess);
  const hipError_t status = hipGraphLaunch(executable, stream);
  if (is_late) {
    (void)hipMemcpyAsync(late.dst, late.src, late.size, hipMemcpyDeviceToDevice, stream);
    (void)hipGraphNodeSetEnabled(executable, late.node, 1);
  }
  return status;
}

HT_FAULT(first_launch_copies_last,
         "On a graph's first launch, a device copy lands after the kernel that depends on it.") {
  ht_hooks.on_hipGraphAddMemcpyNode1D = add_late_copy;
  ht_hooks.on_hipGraphInstantiate = instantiate_late_copy;
  ht_hooks.on_hipGraphDestroy = destroy_late_copy;
  ht_hooks.on_hipGraphLaunch = launch_before_copy;
  ht_armed_fault.before = forget_late_copy;
}

static hipError_t update_misnames_its_reason(hipGraphExec_t executable, hipGraph_t graph,
                                             hipGraphNode_t *bad_node,
                                             hipGraphExecUpdateResult *result) {
  const hipError_t status = hipGraphExecUpdate(executable, graph, bad_node, result);
  if (ht_fires_if(status == hipErrorGraphExecUpdateFailure &&
                  *result == hipGraphExecUpdateErrorTopologyChanged))
    *result = hipGraphExecUpdateErrorParametersChanged;
  return status;
}

HT_FAULT(update_misnames_its_reason,
         "hipGraphExecUpdate calls a change of topology one of parameters.") {
  ht_hooks.on_hipGraphExecUpdate = update_misnames_its_reason;
}

static hipGraph_t last_clone;

static hipError_t clone_noted(hipGraph_t *clone, hipGraph_t graph) {
  const hipError_t status = hipGraphClone(clone, graph);
  if (status == hipSuccess) last_clone = *clone;
  return status;
}

static hipError_t destroy_noted(hipGraph_t graph) {
  if (graph == last_clone) last_clone = NULL;
  return hipGraphDestroy(graph);
}

static hipError_t set_fill_in_clone_too(hipGraphNode_t node, const hipMemsetParams *work) {
  hipGraphNode_t twin = first_node(last_clone, hipGraphNodeTypeMemset);
  if (twin) ht_fires_on_success(true, hipGraphMemsetNodeSetParams(twin, work));
  return hipGraphMemsetNodeSetParams(node, work);
}

HT_FAULT(clone_shares_its_fills, "A change to a graph's fill reaches its clone.") {
  last_clone = NULL;
  ht_hooks.on_hipGraphClone = clone_noted;
  ht_hooks.on_hipGraphDestroy = destroy_noted;
  ht_hooks.on_hipGraphMemsetNodeSetParams = set_fill_in_clone_too;
}

// The last launch, which waits for the next one or for the device to be synchronized.
static struct {
  hipGraphExec_t executable;
  hipStream_t stream;
} held;

static hipError_t release_held_launch(void) {
  hipGraphExec_t executable = held.executable;
  held.executable = NULL;
  return executable ? hipGraphLaunch(executable, held.stream) : hipSuccess;
}

static hipError_t hold_launch(hipGraphExec_t executable, hipStream_t stream) {
  const hipError_t status = release_held_launch();
  held.executable = executable;
  held.stream = stream;
  return status;
}

static hipError_t synchronize_held_launch(void) {
  const hipError_t status = release_held_launch();
  return status == hipSuccess ? hipDeviceSynchronize() : status;
}

static hipError_t cancel_held_launch(hipGraphExec_t executable) {
  if (ht_fires_if(executable && executable == held.executable)) held.executable = NULL;
  return hipGraphExecDestroy(executable);
}

HT_FAULT(destroying_cancels_launch,
         "Destroying an executable graph cancels a launch that has not begun.") {
  held.executable = NULL;
  ht_hooks.on_hipGraphLaunch = hold_launch;
  ht_hooks.on_hipDeviceSynchronize = synchronize_held_launch;
  ht_hooks.on_hipGraphExecDestroy = cancel_held_launch;
}
