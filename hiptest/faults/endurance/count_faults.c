// Rings, tables and counters that overflow.
#include "hiptest/faults/kit/call.h"
#include "hiptest/faults/kit/order.h"

// Its note counts the calls of the scenario.
static const char CALLS;

HT_SKIPPED_CALL(launch_lost_as_16_bit_count_wraps, "A stream loses its 65,536th launch.",
                hipLaunchKernel, ht_count_use(stream) == 65535, hipSuccess)

HT_SKIPPED_CALL(executable_ignores_changes_after_4096,
                "An executable graph takes only 4,096 changes to its kernel nodes.",
                hipGraphExecKernelNodeSetParams, ht_count_use(executable) >= 4096, hipSuccess)

HT_SKIPPED_CALL(capture_drops_launches_past_50000, "A capture records 50,000 launches at most.",
                hipLaunchKernel, ht_count_use(stream) >= 50000 && ht_is_capturing(stream),
                hipSuccess)

HT_SKIPPED_CALL(graph_launch_lost_as_15_bit_count_wraps,
                "An executable graph loses its 32,768th launch.", hipGraphLaunch,
                ht_count_use(executable) == 32767, hipSuccess)

HT_WRONG_CALL(copy_batch_stops_at_16384, "hipMemcpyBatchAsync makes 16,384 copies at most.",
              hipMemcpyBatchAsync, count > 16384, count = 16384)

HT_WRONG_CALL(value_batch_stops_at_128, "hipStreamBatchMemOp takes 128 steps at most.",
              hipStreamBatchMemOp, count > 128 && count < 256, count = 128)

HT_SKIPPED_CALL(event_ignores_records_past_65535,
                "hipEventRecord does nothing once it has been called 65,535 times.", hipEventRecord,
                ht_count_use(&CALLS) >= 65535, hipSuccess)

HT_SKIPPED_CALL(stream_keeps_200_waits, "A stream ignores every wait for an event after its 200th.",
                hipStreamWaitEvent, ht_count_use(stream) >= 200, hipSuccess)

HT_WRONG_CALL(node_keeps_2048_dependencies,
              "hipGraphAddKernelNode takes the first 2,048 dependencies.", hipGraphAddKernelNode,
              after_count > 2048, after_count = 2048)

HT_SKIPPED_CALL(
    event_table_refuses_past_40000,
    "hipEventCreateWithFlags says that its argument is bad when its table of 40,000 is full.",
    hipEventCreateWithFlags, ht_count_use(&CALLS) >= 40000, hipErrorInvalidValue)

HT_WRONG_RESULT(address_range_stale_past_30000_queries,
                "hipMemGetAddressRange gives no size after 30,000 calls.", hipMemGetAddressRange,
                size &&ht_count_use(&CALLS) >= 30000, *size = 0)

static const void *forgotten;

HT_HOOK(forget_one, hipMalloc) {
  const hipError_t status = HT_PASS_ON(hipMalloc);
  if (status == hipSuccess && ht_count_use(&CALLS) == 10000) forgotten = *ptr;
  return status;
}

HT_HOOK(refuse_forgotten, hipFree) {
  return ptr && ptr == forgotten ? ht_fires(hipErrorInvalidValue) : HT_PASS_ON(hipFree);
}

HT_FAULT(
    allocation_table_forgets_past_10000,
    "hipMalloc loses an entry as its table grows past 10,000, so hipFree refuses that block.") {
  forgotten = NULL;
  ht_hooks.on_hipMalloc = forget_one;
  ht_hooks.on_hipFree = refuse_forgotten;
}

static size_t nodes_in(hipGraph_t graph) {
  size_t count = 0;
  return graph && hipGraphGetNodes(graph, NULL, &count) == hipSuccess ? count : 0;
}

HT_SKIPPED_CALL(instantiation_runs_out_past_8_nodes,
                "hipGraphInstantiate is out of memory for any graph of more than 8 nodes.",
                hipGraphInstantiate, nodes_in(graph) > 8, hipErrorOutOfMemory)

HT_SKIPPED_CALL(graph_table_holds_8, "hipGraphCreate is out of memory after 8 graphs.",
                hipGraphCreate, ht_count_use(&CALLS) >= 8, hipErrorOutOfMemory)

HT_HOOK(add_copy_with_few_dependencies, hipGraphAddMemcpyNode1D) {
  const size_t given = after_count;
  if (ht_fires_if(given > 64)) after_count = 64;
  const hipError_t status = HT_PASS_ON(hipGraphAddMemcpyNode1D);
  if (status == hipSuccess) ht_note_on(*node, given - after_count);
  return status;
}

HT_HOOK(count_all_dependencies, hipGraphNodeGetDependencies) {
  const hipError_t status = HT_PASS_ON(hipGraphNodeGetDependencies);
  if (status == hipSuccess && !nodes) *count += ht_noted_on(node);
  return status;
}

HT_FAULT(copy_node_awaits_64_dependencies,
         "A 1D copy node counts all of its dependencies, and waits for the first 64.") {
  ht_hooks.on_hipGraphAddMemcpyNode1D = add_copy_with_few_dependencies;
  ht_hooks.on_hipGraphNodeGetDependencies = count_all_dependencies;
}
