// Faults in which a node's getter or setter loses one parameter.
#include "hiptest/faults/kit/call.h"

HT_WRONG_FIELD(kernel_node_drops_grid_depth, "hipGraphAddKernelNode makes grids one deep.",
               hipGraphAddKernelNode, work, given.gridDim.z > 1, given.gridDim.z = 1)
HT_WRONG_FIELD(updated_kernel_drops_block_height,
               "hipGraphExecKernelNodeSetParams makes blocks one high.",
               hipGraphExecKernelNodeSetParams, work, given.blockDim.y > 1, given.blockDim.y = 1)
HT_WRONG_RESULT(kernel_node_hides_shared_memory,
                "hipGraphKernelNodeGetParams gives no dynamic shared memory.",
                hipGraphKernelNodeGetParams, work->sharedMemBytes != 0, work->sharedMemBytes = 0)

static hipHostNodeParams host_work_of(hipGraphNode_t node, hipHostNodeParams otherwise) {
  const hipError_t pending = hipPeekAtLastError();
  hipHostNodeParams work;
  const bool is_host_node = node && hipGraphHostNodeGetParams(node, &work) == hipSuccess;
  ht_forget_own_error(pending);
  return is_host_node ? work : otherwise;
}

HT_WRONG_FIELD(updated_host_node_keeps_function,
               "hipGraphExecHostNodeSetParams changes the argument, and not the function.",
               hipGraphExecHostNodeSetParams, work,
               given.fn &&given.fn != host_work_of(node, given).fn,
               given.fn = host_work_of(node, given).fn)
HT_WRONG_RESULT(updating_host_node_changes_graph,
                "hipGraphExecHostNodeSetParams also changes the node of the graph.",
                hipGraphExecHostNodeSetParams, true, hipGraphHostNodeSetParams(node, work))
HT_WRONG_RESULT(updating_wait_node_changes_graph,
                "hipGraphExecEventWaitNodeSetEvent also changes the node of the graph.",
                hipGraphExecEventWaitNodeSetEvent, true, hipGraphEventWaitNodeSetEvent(node, event))

static bool is_of_type(hipGraphNode_t node, hipGraphNodeType wanted) {
  hipGraphNodeType type;
  return node && hipGraphNodeGetType(node, &type) == hipSuccess && type == wanted;
}

HT_SKIPPED_CALL(record_getter_takes_wait_node,
                "hipGraphEventRecordNodeGetEvent answers for a node that waits.",
                hipGraphEventRecordNodeGetEvent, is_of_type(node, hipGraphNodeTypeWaitEvent),
                hipGraphEventWaitNodeGetEvent(node, event))
HT_SKIPPED_CALL(wait_setter_takes_record_node,
                "hipGraphEventWaitNodeSetEvent changes a node that records.",
                hipGraphEventWaitNodeSetEvent, is_of_type(node, hipGraphNodeTypeEventRecord),
                hipGraphEventRecordNodeSetEvent(node, event))
HT_WRONG_FIELD(generic_fill_node_has_one_row, "hipGraphAddNode fills only the first row.",
               hipGraphAddNode, work,
               given.type == hipGraphNodeTypeMemset && given.memset.height > 1,
               given.memset.height = 1)
HT_SKIPPED_CALL(generic_setter_skips_host_nodes,
                "hipGraphNodeSetParams leaves a host node as it is.", hipGraphNodeSetParams,
                work && work->type == hipGraphNodeTypeHost && is_of_type(node, work->type),
                hipSuccess)
HT_WRONG_FIELD(driver_copy_node_drops_source_offset,
               "hipDrvGraphAddMemcpyNode ignores the source's offset along x.",
               hipDrvGraphAddMemcpyNode, work, given.srcXInBytes != 0, given.srcXInBytes = 0)
HT_WRONG_RESULT(driver_copy_node_hides_target_row,
                "hipDrvGraphMemcpyNodeGetParams gives 0 for the destination's first row.",
                hipDrvGraphMemcpyNodeGetParams, work->dstY != 0, work->dstY = 0)
HT_WRONG_FIELD(updated_driver_fill_has_one_byte,
               "hipDrvGraphExecMemsetNodeSetParams keeps only the low byte of its value.",
               hipDrvGraphExecMemsetNodeSetParams, work, given.elementSize > 1 && given.value > 255,
               given.value &= 255)
HT_WRONG_FIELD(updated_batch_node_drops_last,
               "hipGraphExecBatchMemOpNodeSetParams drops the last of several operations.",
               hipGraphExecBatchMemOpNodeSetParams, work, given.count > 1, given.count--)
HT_WRONG_RESULT(allocation_node_rounds_its_size,
                "hipGraphMemAllocNodeGetParams gives the size rounded up to 256 bytes.",
                hipGraphMemAllocNodeGetParams, wanted->bytesize % 256,
                wanted->bytesize += 256 - wanted->bytesize % 256)
HT_WRONG_RESULT(cooperative_attribute_reads_as_off,
                "hipGraphKernelNodeGetAttribute never calls a node cooperative.",
                hipGraphKernelNodeGetAttribute,
                attribute == hipKernelNodeAttributeCooperative && value->cooperative,
                value->cooperative = 0)
