// Faults that depend on what happened before to an executable graph, an object or a capture.
#include "hiptest/faults/kit/call.h"
#include "hiptest/faults/kit/order.h"

HT_SKIPPED_CALL(launch_behind_itself_is_dropped,
                "A graph that is launched again while its stream is busy does not run again.",
                hipGraphLaunch, executable &&ht_count_use(executable) > 0 && ht_is_busy(stream),
                hipSuccess)
HT_WRONG_CALL(enabling_reads_lowest_bit, "hipGraphNodeSetEnabled takes an even value for off.",
              hipGraphNodeSetEnabled, enabled &&enabled % 2 == 0, enabled = 0)
HT_WRONG_RESULT(new_fill_parameters_enable_node,
                "hipGraphExecMemsetNodeSetParams enables a node that was disabled.",
                hipGraphExecMemsetNodeSetParams, true, hipGraphNodeSetEnabled(executable, node, 1))

HT_HOOK(note_state, hipGraphNodeSetEnabled) {
  ht_note_on(node, !enabled);
  return HT_PASS_ON(hipGraphNodeSetEnabled);
}

HT_HOOK(give_noted_state, hipGraphNodeGetEnabled) {
  const hipError_t status = HT_PASS_ON(hipGraphNodeGetEnabled);
  if (status == hipSuccess && ht_fires_if(*enabled && ht_noted_on(node))) *enabled = 0;
  return status;
}

HT_FAULT(disabled_state_is_the_graphs,
         "A node that one executable graph has disabled reads as disabled in the others.") {
  ht_hooks.on_hipGraphNodeSetEnabled = note_state;
  ht_hooks.on_hipGraphNodeGetEnabled = give_noted_state;
}

HT_INSTEAD(failed_update_reads_as_success,
           "hipGraphExecUpdate refuses a changed type of node, but its result says success.",
           hipGraphExecUpdate) {
  const hipError_t status = HT_PASS_ON(hipGraphExecUpdate);
  const bool is_about_type = status == hipErrorGraphExecUpdateFailure && result &&
                             *result == hipGraphExecUpdateErrorNodeTypeChanged;
  if (result && ht_fires_if(is_about_type)) *result = hipGraphExecUpdateSuccess;
  return status;
}

HT_SKIPPED_CALL(second_update_is_dropped,
                "Only the first hipGraphExecUpdate of a graph has effect.", hipGraphExecUpdate,
                executable &&graph &&result &&ht_count_use(executable) > 0,
                (*result = hipGraphExecUpdateSuccess, hipSuccess))

HT_WRONG_RESULT(executable_flags_lose_priority,
                "hipGraphExecGetFlags leaves out the flag for priorities.", hipGraphExecGetFlags,
                *flags & 8, *flags &= ~8ULL)

// These keep an object too long, because one that ends too early would leave a wild handle.
HT_WRONG_CALL(graph_release_drops_one_reference, "hipGraphReleaseUserObject ignores its count.",
              hipGraphReleaseUserObject, count > 1, count = 1)
HT_WRONG_RESULT(graph_moves_only_one_reference,
                "hipGraphUserObjectMove moves one reference, and copies the others.",
                hipGraphRetainUserObject, flags == hipGraphUserObjectMove && count > 1,
                hipUserObjectRetain(object, count - 1))
HT_WRONG_CALL(object_starts_with_no_reference, "hipUserObjectCreate takes a count of 0 for 1.",
              hipUserObjectCreate, count == 0, count = 1)
HT_SKIPPED_CALL(reserved_peak_cannot_be_reset,
                "hipDeviceSetGraphMemAttribute does not reset the peak of reserved memory.",
                hipDeviceSetGraphMemAttribute,
                attribute == hipGraphMemAttrReservedMemHigh && value && !*(uint64_t *)value,
                hipSuccess)

HT_SKIPPED_CALL(capture_dependencies_cannot_be_emptied,
                "Setting a capture's dependencies to none leaves them as they are.",
                hipStreamUpdateCaptureDependencies,
                count == 0 && flags == hipStreamSetCaptureDependencies && ht_is_capturing(stream),
                hipSuccess)
HT_WRONG_RESULT(capture_id_is_the_streams,
                "Each stream of one capture has an id of its own for it.", hipStreamGetCaptureInfo,
                id && *capturing == hipStreamCaptureStatusActive, *id += (uintptr_t)stream)
HT_WRONG_RESULT(invalid_capture_reads_as_active,
                "hipStreamGetCaptureInfo_v2 calls a capture that was invalidated active.",
                hipStreamGetCaptureInfo_v2, *capturing == hipStreamCaptureStatusInvalidated,
                *capturing = hipStreamCaptureStatusActive)
HT_WRONG_CALL(capture_into_graph_is_always_relaxed,
              "hipStreamBeginCaptureToGraph ignores its mode.", hipStreamBeginCaptureToGraph,
              mode == hipStreamCaptureModeGlobal || mode == hipStreamCaptureModeThreadLocal,
              mode = hipStreamCaptureModeRelaxed)
HT_WRONG_STATUS(unjoined_capture_has_plain_error,
                "A capture that was not joined ends with hipErrorInvalidValue.",
                hipStreamEndCapture, status == hipErrorStreamCaptureUnjoined, hipErrorInvalidValue)
