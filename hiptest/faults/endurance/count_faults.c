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
