// Faults that need one call to follow another, as they do by chance in random programs.
#include "hiptest/faults/kit/call.h"

// The first `function` on `used` after a call of `first` on `marked` gives `instead`.
#define AFTER(name, description, first, marked, function, used, instead)         \
  static hipError_t name##_first HT_PARAMETERS_##first {                         \
    ht_note_on(marked, true);                                                    \
    return ht_direct_##first HT_ARGUMENTS_##first;                               \
  }                                                                              \
  static hipError_t name HT_PARAMETERS_##function {                              \
    if (!ht_noted_on(used)) return ht_direct_##function HT_ARGUMENTS_##function; \
    ht_note_on(used, false);                                                     \
    return ht_fires(instead);                                                    \
  }                                                                              \
  HT_FAULT(name, description) {                                                  \
    ht_hooks.on_##first = name##_first;                                          \
    ht_hooks.on_##function = name;                                               \
  }

AFTER(launch_after_event_wait_runs_twice,
      "A stream runs its first kernel after a wait for an event twice.", hipStreamWaitEvent, stream,
      hipLaunchKernel, stream, ((void)HT_PASS_ON(hipLaunchKernel), HT_PASS_ON(hipLaunchKernel)))

AFTER(host_function_after_kernel_is_lost, "A stream loses its first host function after a kernel.",
      hipLaunchKernel, stream, hipLaunchHostFunc, stream, hipSuccess)

AFTER(fill_after_stream_ordered_free_is_lost, "A stream loses its first fill after hipFreeAsync.",
      hipFreeAsync, stream, hipMemsetAsync, stream, hipSuccess)

AFTER(change_after_change_is_lost,
      "An executable graph loses a change to a kernel node that follows one to a copy node.",
      hipGraphExecMemcpyNodeSetParams1D, executable, hipGraphExecKernelNodeSetParams, executable,
      hipSuccess)

AFTER(update_after_launch_is_lost, "The first hipGraphExecUpdate after a launch does nothing.",
      hipGraphLaunch, executable, hipGraphExecUpdate, executable, hipSuccess)

AFTER(enabling_after_launch_is_lost,
      "The first hipGraphNodeSetEnabled after a launch does nothing.", hipGraphLaunch, executable,
      hipGraphNodeSetEnabled, executable, hipSuccess)

static _Thread_local char this_thread;

HT_HOOK(note_filling_thread, hipMemsetAsync) {
  ht_note_on(stream, (uintptr_t)&this_thread);
  return HT_PASS_ON(hipMemsetAsync);
}

HT_HOOK(launch_unless_other_filled, hipLaunchKernel) {
  const uintptr_t filler = ht_noted_on(stream);
  ht_note_on(stream, 0);
  return filler && filler != (uintptr_t)&this_thread ? ht_fires(hipSuccess)
                                                     : HT_PASS_ON(hipLaunchKernel);
}

HT_FAULT(launch_after_other_threads_fill_is_lost,
         "A stream loses its first kernel after a fill from another thread.") {
  ht_hooks.on_hipMemsetAsync = note_filling_thread;
  ht_hooks.on_hipLaunchKernel = launch_unless_other_filled;
}
