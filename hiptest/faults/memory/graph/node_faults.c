// Faults of adding a node to a graph, and of changing one.
#include "hiptest/faults/kit/fault.h"

#define NEW_NODE hipGraphNode_t *node, hipGraph_t graph, const hipGraphNode_t *after, size_t count

// Where `when` holds of a new fill node's work `w`, `change` alters it.
#define WRONG_FILL_NODE(name, description, when, change)                                        \
  static hipError_t name(NEW_NODE, const hipMemsetParams *work) {                               \
    if (!work) return hipGraphAddMemsetNode(node, graph, after, count, work);                   \
    hipMemsetParams w = *work;                                                                  \
    const bool is_wrong = (when);                                                               \
    if (is_wrong) (change);                                                                     \
    return ht_fires_on_success(is_wrong, hipGraphAddMemsetNode(node, graph, after, count, &w)); \
  }                                                                                             \
  HT_FAULT(name, description) {                                                                 \
    ht_hooks.on_hipGraphAddMemsetNode = name;                                                   \
  }

WRONG_FILL_NODE(fill_node_keeps_low_byte,
                "A fill node of 2-byte elements keeps its value's low byte only.",
                w.elementSize == 2 && (w.value & 0xff00), w.value &= 0xff)
WRONG_FILL_NODE(wide_element_fill_node_packs_rows,
                "A 2D fill node of 4-byte elements ignores its pitch.",
                w.elementSize == 4 && w.height > 1 && w.pitch > w.width * 4, w.pitch = w.width * 4)
WRONG_FILL_NODE(fill_node_element_size_is_unchecked,
                "A fill node takes an element size of 3 for 1.", w.elementSize == 3,
                w.elementSize = 1)

static hipError_t copy_node_keeps_one_dependency(NEW_NODE, void *dst, const void *src, size_t size,
                                                 hipMemcpyKind kind) {
  return ht_fires_on_success(
      count > 1,
      hipGraphAddMemcpyNode1D(node, graph, after, count > 1 ? 1 : count, dst, src, size, kind));
}

HT_FAULT(copy_node_keeps_one_dependency,
         "A 1D copy node keeps only the first of its dependencies.") {
  ht_hooks.on_hipGraphAddMemcpyNode1D = copy_node_keeps_one_dependency;
}

static hipError_t fill_node_edit_keeps_destination(hipGraphNode_t node,
                                                   const hipMemsetParams *work) {
  hipMemsetParams old;
  if (!work || hipGraphMemsetNodeGetParams(node, &old) != hipSuccess)
    return hipGraphMemsetNodeSetParams(node, work);
  const hipError_t status = hipGraphMemsetNodeSetParams(node, work);
  return ht_fires_if(status == hipSuccess && old.dst != work->dst)
             ? hipGraphMemsetNodeSetParams(node, &old)
             : status;
}

HT_FAULT(fill_node_edit_keeps_destination,
         "hipGraphMemsetNodeSetParams is dropped when it moves the destination.") {
  ht_hooks.on_hipGraphMemsetNodeSetParams = fill_node_edit_keeps_destination;
}

static hipError_t copy_node_edit_loses_source_position(hipGraphNode_t node,
                                                       const hipMemcpy3DParms *work) {
  if (!work) return hipGraphMemcpyNodeSetParams(node, work);
  hipMemcpy3DParms wrong = *work;
  wrong.srcPos = make_hipPos(0, 0, 0);
  return ht_fires_on_success(work->srcPos.x || work->srcPos.y || work->srcPos.z,
                             hipGraphMemcpyNodeSetParams(node, &wrong));
}

HT_FAULT(copy_node_edit_loses_source_position,
         "hipGraphMemcpyNodeSetParams drops the source's position.") {
  ht_hooks.on_hipGraphMemcpyNodeSetParams = copy_node_edit_loses_source_position;
}

static hipError_t set_source_node(hipGraphExec_t executable, hipGraphNode_t node,
                                  const hipMemsetParams *fill) {
  (void)executable;
  return ht_fires(hipGraphMemsetNodeSetParams(node, fill));
}

HT_FAULT(executable_change_goes_to_source,
         "Changing an executable graph's fill changes its source graph instead.") {
  ht_hooks.on_hipGraphExecMemsetNodeSetParams = set_source_node;
}

static hipError_t executable_fill_edit_reaches_graph(hipGraphExec_t executable, hipGraphNode_t node,
                                                     const hipMemsetParams *work) {
  const hipError_t status = hipGraphExecMemsetNodeSetParams(executable, node, work);
  return ht_fires_if(status == hipSuccess) ? hipGraphMemsetNodeSetParams(node, work) : status;
}

HT_FAULT(executable_fill_edit_reaches_graph,
         "hipGraphExecMemsetNodeSetParams alters the source graph too.") {
  ht_hooks.on_hipGraphExecMemsetNodeSetParams = executable_fill_edit_reaches_graph;
}

static hipError_t executable_kernel_edit_goes_to_graph(hipGraphExec_t executable,
                                                       hipGraphNode_t node,
                                                       const hipKernelNodeParams *work) {
  if (!executable) return hipGraphExecKernelNodeSetParams(executable, node, work);
  return ht_fires_on_success(true, hipGraphKernelNodeSetParams(node, work));
}

HT_FAULT(executable_kernel_edit_goes_to_graph,
         "hipGraphExecKernelNodeSetParams alters the source graph instead.") {
  ht_hooks.on_hipGraphExecKernelNodeSetParams = executable_kernel_edit_goes_to_graph;
}

static hipError_t executable_copy_edit_reaches_graph(hipGraphExec_t executable, hipGraphNode_t node,
                                                     void *dst, const void *src, size_t size,
                                                     hipMemcpyKind kind) {
  const hipError_t status =
      hipGraphExecMemcpyNodeSetParams1D(executable, node, dst, src, size, kind);
  return ht_fires_if(status == hipSuccess)
             ? hipGraphMemcpyNodeSetParams1D(node, dst, src, size, kind)
             : status;
}

HT_FAULT(executable_copy_edit_reaches_graph,
         "hipGraphExecMemcpyNodeSetParams1D alters the source graph too.") {
  ht_hooks.on_hipGraphExecMemcpyNodeSetParams1D = executable_copy_edit_reaches_graph;
}

static hipError_t symbol_node_edit_loses_offset(hipGraphExec_t executable, hipGraphNode_t node,
                                                void *dst, const void *symbol, size_t size,
                                                size_t offset, hipMemcpyKind kind) {
  return ht_fires_on_success(offset, hipGraphExecMemcpyNodeSetParamsFromSymbol(
                                         executable, node, dst, symbol, size, 0, kind));
}

HT_FAULT(symbol_node_edit_loses_offset,
         "hipGraphExecMemcpyNodeSetParamsFromSymbol drops its offset.") {
  ht_hooks.on_hipGraphExecMemcpyNodeSetParamsFromSymbol = symbol_node_edit_loses_offset;
}

static hipError_t disabled_node_stays_disabled(hipGraphExec_t executable, hipGraphNode_t node,
                                               unsigned enabled) {
  return ht_fires_if(executable && node && enabled)
             ? hipSuccess
             : hipGraphNodeSetEnabled(executable, node, enabled);
}

HT_FAULT(disabled_node_stays_disabled, "hipGraphNodeSetEnabled cannot enable a node.") {
  ht_hooks.on_hipGraphNodeSetEnabled = disabled_node_stays_disabled;
}

static hipError_t hide_graph_add_memset_node_error(hipGraphNode_t *node, hipGraph_t graph,
                                                   const hipGraphNode_t *after, size_t count,
                                                   const hipMemsetParams *fill) {
  return ht_excuse(true, hipGraphAddMemsetNode(node, graph, after, count, fill));
}

static hipError_t hide_stream_begin_capture_error(hipStream_t stream, hipStreamCaptureMode mode) {
  return ht_excuse(true, hipStreamBeginCapture(stream, mode));
}

static hipError_t hide_graph_exec_update_error(hipGraphExec_t executable, hipGraph_t graph,
                                               hipGraphNode_t *bad_node,
                                               hipGraphExecUpdateResult *result) {
  return ht_excuse(true, hipGraphExecUpdate(executable, graph, bad_node, result));
}

HT_CATCH_ALL(graph_calls_hide_errors, "A graph call that is refused returns success.") {
  ht_hooks.on_hipGraphAddMemsetNode = hide_graph_add_memset_node_error;
  ht_hooks.on_hipStreamBeginCapture = hide_stream_begin_capture_error;
  ht_hooks.on_hipGraphExecUpdate = hide_graph_exec_update_error;
}

static hipError_t added_edges_are_reversed(hipGraph_t graph, const hipGraphNode_t *earlier,
                                           const hipGraphNode_t *later, size_t count) {
  return ht_fires_on_success(count, hipGraphAddDependencies(graph, later, earlier, count));
}

HT_FAULT(added_edges_are_reversed, "hipGraphAddDependencies swaps the ends of each edge.") {
  ht_hooks.on_hipGraphAddDependencies = added_edges_are_reversed;
}

static hipError_t wait_node_does_not_wait(NEW_NODE, hipEvent_t event) {
  (void)event;
  return ht_fires_on_success(true, hipGraphAddEmptyNode(node, graph, after, count));
}

HT_FAULT(wait_node_does_not_wait, "A node that should wait for an event is an empty one.") {
  ht_hooks.on_hipGraphAddEventWaitNode = wait_node_does_not_wait;
}

static hipError_t null_node_can_be_changed(hipGraphNode_t node, const hipHostNodeParams *work) {
  return ht_excuse(!node, hipGraphHostNodeSetParams(node, work));
}

HT_FAULT(null_node_can_be_changed, "hipGraphHostNodeSetParams reports success for a null node.") {
  ht_hooks.on_hipGraphHostNodeSetParams = null_node_can_be_changed;
}

static hipError_t graph_flags_are_unchecked(hipGraph_t *graph, unsigned flags) {
  return ht_fires_on_success(flags, hipGraphCreate(graph, 0));
}

HT_FAULT(graph_flags_are_unchecked, "hipGraphCreate accepts any flags.") {
  ht_hooks.on_hipGraphCreate = graph_flags_are_unchecked;
}
