// Faults of events that show only with one flag, in one state or on one kind of stream.
#include "hiptest/faults/kit/call.h"
#include "hiptest/faults/kit/order.h"

#define LEGACY_HANDLE ((hipStream_t)1)

static bool is_pending(hipEvent_t event) {
  const hipError_t pending = hipPeekAtLastError();
  const bool is_not_ready = event && hipEventQuery(event) == hipErrorNotReady;
  ht_forget_own_error(pending);
  return is_not_ready;
}

HT_HOOK(note_flags, hipEventCreateWithFlags) {
  const hipError_t status = HT_PASS_ON(hipEventCreateWithFlags);
  if (status == hipSuccess) ht_note_on(*event, flags);
  return status;
}

HT_HOOK(forget_flags, hipEventDestroy) {
  ht_note_on(event, 0);
  return HT_PASS_ON(hipEventDestroy);
}

// `function` takes a pending event that has `flag` for a finished one.
#define DONE_EARLY(name, description, function, flag)                                     \
  static hipError_t name HT_PARAMETERS_##function {                                       \
    if (ht_fires_if(ht_noted_on(event) & (flag) && is_pending(event))) return hipSuccess; \
    return ht_direct_##function HT_ARGUMENTS_##function;                                  \
  }                                                                                       \
  HT_FAULT(name, description) {                                                           \
    ht_hooks.on_hipEventCreateWithFlags = note_flags;                                     \
    ht_hooks.on_hipEventDestroy = forget_flags;                                           \
    ht_hooks.on_##function = name;                                                        \
  }

DONE_EARLY(untimed_event_reads_as_done,
           "hipEventQuery calls a pending event with hipEventDisableTiming finished.",
           hipEventQuery, hipEventDisableTiming)
DONE_EARLY(blocking_event_orders_no_stream,
           "A stream does not wait for an event with hipEventBlockingSync.", hipStreamWaitEvent,
           hipEventBlockingSync)

HT_HOOK(time_untimed_stop, hipEventElapsedTime) {
  const bool only_stop_is_untimed = ht_noted_on(stop) & ~ht_noted_on(start) & hipEventDisableTiming;
  return ht_excuse(only_stop_is_untimed, HT_PASS_ON(hipEventElapsedTime));
}

HT_FAULT(elapsed_time_checks_only_start_flags,
         "hipEventElapsedTime accepts a second event that has no timing.") {
  ht_hooks.on_hipEventCreateWithFlags = note_flags;
  ht_hooks.on_hipEventDestroy = forget_flags;
  ht_hooks.on_hipEventElapsedTime = time_untimed_stop;
}

HT_SKIPPED_CALL(null_stream_waits_for_no_event, "The null stream does not wait for an event.",
                hipStreamWaitEvent, !stream && !flags && is_pending(event), hipSuccess)
HT_SKIPPED_CALL(event_releases_only_first_waiter,
                "Only the first wait for an event holds its stream.", hipStreamWaitEvent,
                !flags && is_pending(event) && ht_count_use(event) > 0, hipSuccess)
HT_SKIPPED_CALL(busy_stream_drops_event_wait, "A stream that has work drops a wait for an event.",
                hipStreamWaitEvent, !flags && ht_is_busy(stream) && is_pending(event), hipSuccess)
HT_WRONG_CALL(legacy_record_goes_to_own_stream,
              "An event that is recorded on hipStreamLegacy lands on the thread's own stream.",
              hipEventRecord, stream == LEGACY_HANDLE, stream = hipStreamPerThread)
HT_SKIPPED_CALL(flagged_record_keeps_earlier_one,
                "hipEventRecordWithFlags does nothing to an event that it has recorded before.",
                hipEventRecordWithFlags, event && !flags && ht_count_use(event) > 0, hipSuccess)
HT_WRONG_CALL(timed_interprocess_event_is_made,
              "hipEventInterprocess is accepted without hipEventDisableTiming.",
              hipEventCreateWithFlags,
              (flags & hipEventInterprocess) && !(flags & hipEventDisableTiming),
              flags |= hipEventDisableTiming)
HT_WRONG_RESULT(elapsed_time_has_whole_milliseconds,
                "hipEventElapsedTime drops the fraction of a millisecond.", hipEventElapsedTime,
                *milliseconds != (float)(long)*milliseconds,
                *milliseconds = (float)(long)*milliseconds)
HT_WRONG_STATUS(elapsed_time_checks_only_stop_state,
                "hipEventElapsedTime succeeds while its first event is pending.",
                hipEventElapsedTime, status == hipErrorNotReady && !is_pending(stop), hipSuccess)
HT_SKIPPED_CALL(pending_event_cannot_be_destroyed, "hipEventDestroy refuses a pending event.",
                hipEventDestroy, is_pending(event), hipErrorNotReady)

HT_WRONG_CALL(callback_takes_any_flags, "hipStreamAddCallback ignores its flags.",
              hipStreamAddCallback, flags != 0, flags = 0)
HT_SKIPPED_CALL(null_stream_host_function_runs_at_once,
                "A host function on the busy null stream runs in the call that queues it.",
                hipLaunchHostFunc, !stream && callback && ht_is_busy(stream),
                (callback(argument), hipSuccess))
HT_SKIPPED_CALL(host_function_needs_an_argument,
                "hipLaunchHostFunc refuses a null argument for the function.", hipLaunchHostFunc,
                callback && !argument, hipErrorInvalidValue)
HT_WRONG_CALL(per_thread_callback_joins_null_stream,
              "A callback on hipStreamPerThread is queued on the null stream.",
              hipStreamAddCallback, stream == hipStreamPerThread, stream = NULL)
