// A graph function refuses a null graph, node or executable with hipErrorInvalidValue, as CUDA and
// AMD's runtime do, and changes nothing. The other arguments of each call are sound.
#include "hiptest/memory/allocation/refusal.h"
#include "hiptest/memory/graph/writer.h"
#include "hiptest/memory/pool/pools.h"
#include "hiptest/support/kernels.h"

enum { OLD = 3, NEW = 8 };

// A null graph to add to, a null node to set, or a null executable to set the node in.
static ht_target nowhere(ht_test *t, hipGraphNode_t *node) {
  HT_AXIS_VALUES(t, "call", "add", "set", "set_executable");
  if (ht_axis_is(t, "call", "set_executable"))
    return (ht_target){.verb = HT_SET_EXECUTABLE, .node = node};
  *node = NULL;
  return (ht_target){.verb = ht_axis_is(t, "call", "add") ? HT_ADD_NODE : HT_SET_NODE,
                     .node = node};
}

static hipError_t put_symbol_copy(const writer *step, bool writes_symbol, ht_target to) {
  const void *symbol = ht_variable(false, 0);
  return writes_symbol
             ? HT_PUT_NODE(to, hipGraphAddMemcpyNodeToSymbol, hipGraphMemcpyNodeSetParamsToSymbol,
                           hipGraphExecMemcpyNodeSetParamsToSymbol, symbol, step->cell->host, 4, 0,
                           hipMemcpyHostToDevice)
             : HT_PUT_NODE(to, hipGraphAddMemcpyNodeFromSymbol,
                           hipGraphMemcpyNodeSetParamsFromSymbol,
                           hipGraphExecMemcpyNodeSetParamsFromSymbol, step->cell->host, symbol, 4,
                           0, hipMemcpyDeviceToHost);
}

// Adding or changing a node refuses a null graph, node or executable graph with
// hipErrorInvalidValue, and changes nothing.
// Source: what CUDA and AMD's runtime both do.
HT_SCENARIO(graph_node_refuses_null) {
  const bool writes_symbol = ht_axis_is(t, "node", "to_symbol");
  const bool has_symbol = writes_symbol || ht_axis_is(t, "node", "from_symbol");
  writer *step = writer_new(t, has_symbol ? "copy_1d" : ht_axis(t, "node"));
  hipGraphNode_t node;
  hipGraph_t graph = writer_graph(t, step, OLD, &node);
  hipGraphExec_t executable = instantiate(t, graph);

  const ht_target to = nowhere(t, &node);
  const hipError_t status =
      has_symbol ? put_symbol_copy(step, writes_symbol, to) : writer_put(step, NEW, to);
  HT_STATUS_OF(ht_last_scenario_call(), status, INVALID);
  blame_refused_call(t);
  expect_runtime_works(t);
  EXPECT_LAUNCH_GIVES(executable, step->cell, OLD);
  destroy(t, executable, graph);
}

// The functions of graphs and captures refuse a null argument or unknown flags with
// hipErrorInvalidValue, and change nothing.
// Source: what CUDA and AMD's runtime both do.
HT_SCENARIO(graph_refuses) {
  writer *step = writer_new(t, "kernel");
  hipGraphNode_t node, added = NULL;
  hipGraph_t graph = writer_graph(t, step, OLD, &node), new_graph = NULL;
  hipGraphExec_t executable = instantiate(t, graph), new_executable = NULL;
  hipStream_t stream = ht_stream(t, "created");
  hipMemAllocNodeParams block = {
      .poolProps = pool_properties(ht_device(t, 0), hipMemHandleTypeNone), .bytesize = 4096};
  hipGraphNodeType type;
  size_t count = 0;
  bool was_tried = false;

  REFUSAL(create_flags, hipGraphCreate(&new_graph, 1), INVALID)
  REFUSAL(clone_null, hipGraphClone(&new_graph, NULL), INVALID)
  REFUSAL(destroy_null, hipGraphDestroy(NULL), INVALID)
  REFUSAL(nodes_of_null, hipGraphGetNodes(NULL, NULL, &count), INVALID)
  REFUSAL(edges_of_null, hipGraphGetEdges(NULL, NULL, NULL, &count), INVALID)
  REFUSAL(instantiate_null, hipGraphInstantiate(&new_executable, NULL, NULL, NULL, 0), INVALID)
  REFUSAL(launch_null, hipGraphLaunch(NULL, stream), INVALID)
  REFUSAL(destroy_null_executable, hipGraphExecDestroy(NULL), INVALID)
  REFUSAL(disable_in_null, hipGraphNodeSetEnabled(NULL, node, 0), INVALID)
  REFUSAL(add_empty, hipGraphAddEmptyNode(&added, NULL, NULL, 0), INVALID)
  REFUSAL(add_child, hipGraphAddChildGraphNode(&added, NULL, NULL, 0, graph), INVALID)
  REFUSAL(add_record, hipGraphAddEventRecordNode(&added, NULL, NULL, 0, ht_event(t)), INVALID)
  REFUSAL(add_wait, hipGraphAddEventWaitNode(&added, NULL, NULL, 0, ht_event(t)), INVALID)
  REFUSAL(add_allocation, hipGraphAddMemAllocNode(&added, NULL, NULL, 0, &block), INVALID)
  REFUSAL(add_free_of_null, hipGraphAddMemFreeNode(&added, graph, &node, 1, NULL), INVALID)
  REFUSAL(type_of_null, hipGraphNodeGetType(NULL, &type), INVALID)
  REFUSAL(kernel_of_null, hipGraphKernelNodeGetParams(NULL, &(hipKernelNodeParams){0}), INVALID)
  REFUSAL(host_of_null, hipGraphHostNodeGetParams(NULL, &(hipHostNodeParams){0}), INVALID)
  REFUSAL(fill_of_null, hipGraphMemsetNodeGetParams(NULL, &(hipMemsetParams){0}), INVALID)
  REFUSAL(copy_of_null, hipGraphMemcpyNodeGetParams(NULL, &(hipMemcpy3DParms){0}), INVALID)
  REFUSAL(is_capturing_null, hipStreamIsCapturing(stream, NULL), INVALID)
  REFUSAL(capture_info_null, hipStreamGetCaptureInfo(stream, NULL, &(unsigned long long){0}),
          INVALID)
  REFUSAL(capture_mode_null, hipThreadExchangeStreamCaptureMode(NULL), INVALID)

  finish_refusal(t, was_tried);
  HT_OK(hipGraphGetNodes(graph, NULL, &count));
  HT_EXPECT_EQ(count, 1);
  EXPECT_LAUNCH_GIVES(executable, step->cell, OLD);
  destroy(t, executable, graph);
}
