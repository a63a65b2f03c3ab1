// Faults that show only past some count, where a runtime's ring, table or counter overflows.
#include "hiptest/faults/kit/call.h"
#include "hiptest/faults/kit/order.h"

// A count of the whole process is a note on this.
static const char PROCESS;

static bool is_use(const void *handle, uintptr_t number) {
  return ht_count_use(handle) + 1 == number;
}

static hipError_t restart_stream_count(hipStream_t stream) {
  ht_note_on(stream, 0);
  return hipStreamSynchronize(stream);
}

// The call is lost if it is the stream's `number`th that `counts` since a wait for the stream.
#define LOST_IN_QUEUE(name, description, function, counts, number)       \
  static hipError_t name HT_PARAMETERS_##function {                      \
    if ((counts) && is_use(stream, number)) return ht_fires(hipSuccess); \
    return ht_direct_##function HT_ARGUMENTS_##function;                 \
  }                                                                      \
  HT_FAULT(name, description) {                                          \
    ht_hooks.on_##function = name;                                       \
    ht_hooks.on_hipStreamSynchronize = restart_stream_count;             \
  }

LOST_IN_QUEUE(launch_ring_loses_wrap, "A stream loses its 65,537th launch since it was waited for.",
              hipLaunchKernel, true, 65537)

LOST_IN_QUEUE(fill_pattern_ring_loses_wrap,
              "A stream loses its 21,846th fill since it was waited for.", hipMemsetAsync, true,
              21846)

LOST_IN_QUEUE(small_copy_slots_run_out,
              "A stream loses its 40,961st copy of up to 64 bytes since it was waited for.",
              hipMemcpyAsync, size <= 64, 40961)

LOST_IN_QUEUE(host_function_table_overflows,
              "A stream loses its 5,001st host function since it was waited for.",
              hipLaunchHostFunc, true, 5001)

LOST_IN_QUEUE(callback_table_overflows,
              "A stream loses its 1,537th callback since it was waited for.", hipStreamAddCallback,
              true, 1537)

LOST_IN_QUEUE(value_write_ring_loses_wrap,
              "A stream loses its 12,289th write of a value since it was waited for.",
              hipStreamWriteValue32, true, 12289)

LOST_IN_QUEUE(long_capture_loses_launch, "A capture loses its 9,363rd launch.", hipLaunchKernel,
              ht_is_capturing(stream), 9363)

HT_SKIPPED_CALL(relaunch_counter_wraps, "An executable graph's 32,769th launch does nothing.",
                hipGraphLaunch, is_use(executable, 32769), hipSuccess)

HT_SKIPPED_CALL(event_generation_saturates, "An event ignores every record after its 65,535th.",
                hipEventRecord, ht_count_use(event) >= 65535, hipSuccess)

HT_SKIPPED_CALL(wait_list_fills_up, "A stream ignores every wait for an event after its 3,000th.",
                hipStreamWaitEvent, ht_count_use(stream) >= 3000, hipSuccess)

HT_SKIPPED_CALL(argument_pool_of_updates_runs_out,
                "An executable graph ignores changes to its kernel nodes after the 2,730th.",
                hipGraphExecKernelNodeSetParams, ht_count_use(executable) >= 2730, hipSuccess)

HT_WRONG_CALL(kernel_node_keeps_1023_dependencies,
              "A kernel node keeps only its first 1,023 dependencies.", hipGraphAddKernelNode,
              after_count > 1023, after_count = 1023)

HT_WRONG_CALL(node_keeps_600_dependents,
              "A kernel node does not wait for a lone dependency that has 600 dependents already.",
              hipGraphAddKernelNode, after &&after_count == 1 && ht_count_use(*after) >= 600,
              (after = NULL, after_count = 0))

HT_WRONG_CALL(deep_chain_is_cut,
              "A graph's 70,001st kernel node with one dependency becomes a root.",
              hipGraphAddKernelNode, after_count == 1 && is_use(graph, 70001),
              (after = NULL, after_count = 0))

HT_WRONG_RESULT(node_list_has_15_bits, "hipGraphGetNodes reports at most 32,767 nodes.",
                hipGraphGetNodes, *count > 32767, *count = 32767)

// Past the table's end, a new object is the one before it. That then needs two destructions.
static void *_Atomic latest;
static void *_Atomic doubled;

static void *take_slot(void *made, uintptr_t slots) {
  if (ht_count_use(&PROCESS) != slots || !latest || doubled) return latest = made;
  ht_fault_fired();
  return doubled = latest;
}

// Returns whether the object is still in use under its other name.
static bool leave_slot(void *object) {
  const uintptr_t live = ht_noted_on(&PROCESS);
  if (object && live) ht_note_on(&PROCESS, live - 1);
  void *expected = object;
  if (object && atomic_compare_exchange_strong(&doubled, &expected, NULL)) return true;
  expected = object;
  atomic_compare_exchange_strong(&latest, &expected, NULL);
  return false;
}

static hipError_t share_event(hipError_t status, hipEvent_t *event) {
  if (status != hipSuccess) return status;
  hipEvent_t made = *event;
  *event = take_slot(made, 49152);
  return *event == made ? hipSuccess : hipEventDestroy(made);
}

HT_HOOK(create_shared_event, hipEventCreate) {
  return share_event(HT_PASS_ON(hipEventCreate), event);
}

HT_HOOK(create_shared_event_with_flags, hipEventCreateWithFlags) {
  return share_event(HT_PASS_ON(hipEventCreateWithFlags), event);
}

HT_HOOK(destroy_shared_event, hipEventDestroy) {
  return leave_slot(event) ? hipSuccess : HT_PASS_ON(hipEventDestroy);
}

HT_FAULT(event_table_overflows, "The 49,153rd live event is the same as the one before it.") {
  latest = doubled = NULL;
  ht_hooks.on_hipEventCreate = create_shared_event;
  ht_hooks.on_hipEventCreateWithFlags = create_shared_event_with_flags;
  ht_hooks.on_hipEventDestroy = destroy_shared_event;
}

static atomic_size_t latest_size;

HT_HOOK(allocate_shared_block, hipMalloc) {
  const hipError_t status = HT_PASS_ON(hipMalloc);
  if (status != hipSuccess || !*ptr) return status;
  if (atomic_exchange(&latest_size, size) < size) latest = NULL;  // It must fit the earlier block.
  void *made = *ptr;
  *ptr = take_slot(made, 7000);
  return *ptr == made ? hipSuccess : hipFree(made);
}

HT_HOOK(free_shared_block, hipFree) {
  return leave_slot(ptr) ? hipSuccess : HT_PASS_ON(hipFree);
}

HT_FAULT(block_table_overflows, "The 7,001st live block of hipMalloc is the one before it.") {
  latest = doubled = NULL;
  latest_size = 0;
  ht_hooks.on_hipMalloc = allocate_shared_block;
  ht_hooks.on_hipFree = free_shared_block;
}

static atomic_long live_streams;

static hipError_t count_stream(hipError_t status, const hipStream_t *stream) {
  if (status == hipSuccess && ++live_streams == 385) latest = *stream;
  return status;
}

HT_HOOK(create_counted_stream, hipStreamCreate) {
  return count_stream(HT_PASS_ON(hipStreamCreate), stream);
}

HT_HOOK(create_counted_stream_with_flags, hipStreamCreateWithFlags) {
  return count_stream(HT_PASS_ON(hipStreamCreateWithFlags), stream);
}

HT_HOOK(destroy_counted_stream, hipStreamDestroy) {
  live_streams--;
  if (stream == latest) latest = NULL;
  return HT_PASS_ON(hipStreamDestroy);
}

HT_HOOK(launch_unless_queueless, hipLaunchKernel) {
  return stream && stream == latest ? ht_fires(hipSuccess) : HT_PASS_ON(hipLaunchKernel);
}

HT_HOOK(fill_unless_queueless, hipMemsetAsync) {
  return stream && stream == latest ? ht_fires(hipSuccess) : HT_PASS_ON(hipMemsetAsync);
}

HT_FAULT(stream_table_overflows, "The 385th live stream drops its launches and byte fills.") {
  latest = NULL;
  live_streams = 0;
  ht_hooks.on_hipStreamCreate = create_counted_stream;
  ht_hooks.on_hipStreamCreateWithFlags = create_counted_stream_with_flags;
  ht_hooks.on_hipStreamDestroy = destroy_counted_stream;
  ht_hooks.on_hipLaunchKernel = launch_unless_queueless;
  ht_hooks.on_hipMemsetAsync = fill_unless_queueless;
}
