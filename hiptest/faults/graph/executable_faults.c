// Faults of instantiating, uploading, updating and launching, and of disabled nodes.
#include "hiptest/faults/kit/order.h"

static hipError_t instantiate_and_run(hipGraphExec_t *executable, hipGraph_t graph,
                                      hipGraphInstantiateParams *wanted) {
  const hipError_t status = hipGraphInstantiateWithParams(executable, graph, wanted);
  if (status != hipSuccess || !(wanted->flags & hipGraphInstantiateFlagUpload)) return status;
  return ht_fires(hipGraphLaunch(*executable, wanted->uploadStream));
}

HT_FAULT(upload_flag_launches, "The flag that uploads a new executable graph launches it.") {
  ht_hooks.on_hipGraphInstantiateWithParams = instantiate_and_run;
}

static hipError_t leave_result(hipGraphExec_t *executable, hipGraph_t graph,
                               hipGraphInstantiateParams *wanted) {
  if (!wanted) return hipGraphInstantiateWithParams(executable, graph, wanted);
  hipGraphInstantiateParams copy = *wanted;
  return ht_fires_on_success(true, hipGraphInstantiateWithParams(executable, graph, &copy));
}

HT_FAULT(instantiation_leaves_its_result,
         "hipGraphInstantiateWithParams does not write its result.") {
  ht_hooks.on_hipGraphInstantiateWithParams = leave_result;
}

static hipError_t take_any_flags(hipGraphExec_t *executable, hipGraph_t graph,
                                 unsigned long long flags) {
  return ht_fires_on_success(flags > 0xf,
                             hipGraphInstantiateWithFlags(executable, graph, flags & 0xf));
}

HT_FAULT(instantiation_flags_are_unchecked, "hipGraphInstantiateWithFlags ignores unknown flags.") {
  ht_hooks.on_hipGraphInstantiateWithFlags = take_any_flags;
}

static hipError_t report_first_flag(hipGraphExec_t executable, unsigned long long *flags) {
  const hipError_t status = hipGraphExecGetFlags(executable, flags);
  if (status == hipSuccess && ht_fires_if(*flags > 1)) *flags &= 1;
  return status;
}

HT_FAULT(executable_forgets_later_flags, "hipGraphExecGetFlags reports only the lowest flag.") {
  ht_hooks.on_hipGraphExecGetFlags = report_first_flag;
}

static hipError_t launch_for_upload(hipGraphExec_t executable, hipStream_t stream) {
  return ht_fires_on_success(true, hipGraphLaunch(executable, stream));
}

HT_FAULT(upload_launches, "hipGraphUpload launches the graph.") {
  ht_hooks.on_hipGraphUpload = launch_for_upload;
}

static hipError_t accept_topology(hipGraphExec_t executable, hipGraph_t graph,
                                  hipGraphNode_t *bad_node, hipGraphExecUpdateResult *result) {
  const hipError_t status = hipGraphExecUpdate(executable, graph, bad_node, result);
  const bool has_other_edges = status == hipErrorGraphExecUpdateFailure &&
                               *result == hipGraphExecUpdateErrorTopologyChanged && *bad_node;
  if (has_other_edges) *result = hipGraphExecUpdateSuccess;
  return ht_excuse(has_other_edges, status);
}

HT_FAULT(update_ignores_edges, "hipGraphExecUpdate accepts a graph with other edges.") {
  ht_hooks.on_hipGraphExecUpdate = accept_topology;
}

// The graph that was last instantiated, which the scenario must still have.
static hipGraph_t source;
static hipGraphExec_t twin;
static hipStream_t first_stream;

static void forget_source(void) {
  if (twin) (void)hipGraphExecDestroy(twin);
  twin = NULL;
  source = NULL;
  first_stream = NULL;
}

static hipError_t note_source(hipGraphExec_t *executable, hipGraph_t graph,
                              hipGraphNode_t *bad_node, char *log, size_t log_size) {
  source = graph;
  return hipGraphInstantiate(executable, graph, bad_node, log, log_size);
}

static hipError_t make_twin(hipGraphExec_t *executable, hipGraph_t graph, hipGraphNode_t *bad_node,
                            char *log, size_t log_size) {
  if (!twin && graph) (void)hipGraphInstantiate(&twin, graph, NULL, NULL, 0);
  return hipGraphInstantiate(executable, graph, bad_node, log, log_size);
}

static hipError_t launch_twin_elsewhere(hipGraphExec_t executable, hipStream_t stream) {
  if (!first_stream) first_stream = stream;
  return hipGraphLaunch(ht_fires_if(twin && stream != first_stream) ? twin : executable, stream);
}

HT_FAULT(
    launches_in_two_streams_overlap,
    "Launches of the first executable graph in different streams do not wait for each other.") {
  ht_armed_fault.after = forget_source;
  ht_hooks.on_hipGraphInstantiate = make_twin;
  ht_hooks.on_hipGraphLaunch = launch_twin_elsewhere;
}

static hipError_t launch_aside(hipGraphExec_t executable, hipStream_t stream) {
  if (ht_is_capturing(stream)) return hipGraphLaunch(executable, stream);
  const ht_bypass bypass = ht_bypass_begin();
  hipStreamCaptureMode mode = bypass.mode;
  (void)hipThreadExchangeStreamCaptureMode(&mode);
  return ht_fires_on_success(true, hipGraphLaunch(executable, bypass.stream));
}

HT_FAULT(stream_does_not_wait_for_graph, "Later work in a stream does not wait for a graph.") {
  ht_will_bypass();
  ht_hooks.on_hipGraphLaunch = launch_aside;
}

// A node is disabled by cutting it out of a graph that is instantiated again at the launch.
static hipError_t cut_node_out(hipGraphExec_t executable, hipGraphNode_t node, unsigned enabled) {
  return enabled || !node ? hipGraphNodeSetEnabled(executable, node, enabled)
                          : ht_fires(hipGraphDestroyNode(node));
}

static hipError_t launch_source(hipGraphExec_t executable, hipStream_t stream) {
  if (!twin && source) (void)hipGraphInstantiate(&twin, source, NULL, NULL, 0);
  return hipGraphLaunch(twin ? twin : executable, stream);
}

HT_FAULT(disabled_node_loses_its_edges,
         "A disabled node no longer orders the nodes on its two sides.") {
  ht_armed_fault.after = forget_source;
  ht_hooks.on_hipGraphInstantiate = note_source;
  ht_hooks.on_hipGraphNodeSetEnabled = cut_node_out;
  ht_hooks.on_hipGraphLaunch = launch_source;
}

static hipError_t set_unless_disabled(hipGraphExec_t executable, hipGraphNode_t node,
                                      const hipKernelNodeParams *work) {
  unsigned enabled = 1;
  if (executable && node) (void)hipGraphNodeGetEnabled(executable, node, &enabled);
  return enabled ? hipGraphExecKernelNodeSetParams(executable, node, work) : ht_fires(hipSuccess);
}

HT_FAULT(disabled_kernel_loses_change, "A change to a disabled kernel node is lost.") {
  ht_hooks.on_hipGraphExecKernelNodeSetParams = set_unless_disabled;
}

static hipError_t report_enabled(hipGraphExec_t executable, hipGraphNode_t node,
                                 unsigned *enabled) {
  const hipError_t status = hipGraphNodeGetEnabled(executable, node, enabled);
  if (status == hipSuccess && ht_fires_if(!*enabled)) *enabled = 1;
  return status;
}

HT_FAULT(every_node_seems_enabled, "hipGraphNodeGetEnabled says that a disabled node is enabled.") {
  ht_hooks.on_hipGraphNodeGetEnabled = report_enabled;
}
