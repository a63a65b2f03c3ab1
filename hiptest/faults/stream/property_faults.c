// Faults of what a stream is made with, and of what it says about itself.
#include "hiptest/faults/kit/call.h"

static int priority_limit(bool wants_greatest) {
  int least = 0, greatest = 0;
  (void)hipDeviceGetStreamPriorityRange(&least, &greatest);
  return wants_greatest ? greatest : least;
}

HT_WRONG_CALL(urgent_stream_is_blocking,
              "A stream of more than the default priority loses hipStreamNonBlocking.",
              hipStreamCreateWithPriority, priority < 0 && flags == hipStreamNonBlocking, flags = 0)
HT_WRONG_CALL(too_urgent_priority_becomes_default,
              "A priority beyond the greatest becomes the default, and not the greatest.",
              hipStreamCreateWithPriority, priority < priority_limit(true), priority = 0)
HT_SKIPPED_CALL(too_lax_priority_is_refused, "A priority beyond the least is refused.",
                hipStreamCreateWithPriority, priority > priority_limit(false), hipErrorInvalidValue)
HT_WRONG_CALL(priority_stream_takes_unknown_flags,
              "hipStreamCreateWithPriority ignores the flags that it does not know.",
              hipStreamCreateWithPriority, flags > hipStreamNonBlocking,
              flags &= hipStreamNonBlocking)
HT_SKIPPED_CALL(priority_range_needs_both_outputs,
                "hipDeviceGetStreamPriorityRange writes nothing if one pointer is null.",
                hipDeviceGetStreamPriorityRange, !least != !greatest, hipSuccess)
HT_WRONG_RESULT(per_thread_stream_reads_as_nonblocking,
                "hipStreamGetFlags calls the per-thread stream non-blocking.", hipStreamGetFlags,
                stream == hipStreamPerThread, *flags = hipStreamNonBlocking)
HT_WRONG_RESULT(per_thread_streams_share_an_id, "Every thread's own stream has the same id.",
                hipStreamGetId, stream == hipStreamPerThread, *id = 1ULL << 40)
HT_WRONG_FIELD(yield_policy_becomes_spin, "A stream that is told to yield is set to spin.",
               hipStreamSetAttribute, value,
               attribute == hipStreamAttributeSynchronizationPolicy &&
                   given.syncPolicy == hipSyncPolicyYield,
               given.syncPolicy = hipSyncPolicySpin)

HT_INSTEAD(copying_attributes_resets_source,
           "hipStreamCopyAttributes moves the policy, and leaves the source with the default.",
           hipStreamCopyAttributes) {
  const hipError_t status = HT_PASS_ON(hipStreamCopyAttributes);
  const hipStreamAttrValue value = {.syncPolicy = hipSyncPolicyAuto};
  if (status != hipSuccess) return status;
  return ht_fires(hipStreamSetAttribute(src, hipStreamAttributeSynchronizationPolicy, &value));
}

HT_WRONG_RESULT(default_cu_mask_is_empty, "The null stream's CU mask has no unit in it.",
                hipExtStreamGetCUMask, !stream, memset(mask, 0, words * sizeof *mask))
HT_SKIPPED_CALL(per_thread_handle_always_idle,
                "hipStreamQuery calls hipStreamPerThread idle while it has work.", hipStreamQuery,
                stream == hipStreamPerThread && hipStreamQuery(stream) == hipErrorNotReady,
                hipSuccess)
HT_SKIPPED_CALL(per_thread_handle_can_be_destroyed,
                "hipStreamDestroy reports success for hipStreamPerThread.", hipStreamDestroy,
                stream == hipStreamPerThread, hipSuccess)
