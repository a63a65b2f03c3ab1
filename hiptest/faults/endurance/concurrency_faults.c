// Faults that need a second host thread.
#include <sched.h>
#include <unistd.h>

#include "hiptest/faults/kit/call.h"
#include "hiptest/faults/kit/pointers.h"

// Unlike a thread's handle, this is never given to a later thread.
static uintptr_t this_thread(void) {
  static atomic_uintptr_t threads;
  static _Thread_local uintptr_t number;
  if (!number) number = ++threads;
  return number;
}

static bool is_another_threads(const void *handle) {
  const uintptr_t owner = ht_noted_on(handle);
  return owner && owner != this_thread();
}

// State that should be each thread's own.

static const char PROCESS;
static _Atomic hipStreamCaptureMode shared_mode;

HT_HOOK(exchange_shared_mode, hipThreadExchangeStreamCaptureMode) {
  if (!mode) return HT_PASS_ON(hipThreadExchangeStreamCaptureMode);
  const hipStreamCaptureMode wanted = *mode;
  const hipError_t status = HT_PASS_ON(hipThreadExchangeStreamCaptureMode);
  if (status != hipSuccess) return status;
  const hipStreamCaptureMode earlier = atomic_exchange(&shared_mode, wanted);
  if (ht_fires_if(is_another_threads(&PROCESS) && earlier != *mode)) *mode = earlier;
  ht_note_on(&PROCESS, this_thread());
  return status;
}

HT_FAULT(capture_mode_is_the_latest_threads,
         "hipThreadExchangeStreamCaptureMode gives the mode that any thread set last.") {
  ht_hooks.on_hipThreadExchangeStreamCaptureMode = exchange_shared_mode;
}

static _Atomic hipError_t shared_error;

HT_HOOK(peek_and_share_error, hipPeekAtLastError) {
  const hipError_t own = HT_PASS_ON(hipPeekAtLastError);
  if (own != hipSuccess) shared_error = own;
  return own;
}

HT_HOOK(take_shared_error, hipGetLastError) {
  const hipError_t own = HT_PASS_ON(hipGetLastError);
  const hipError_t shared = atomic_exchange(&shared_error, hipSuccess);
  return ht_fires_if(own == hipSuccess && shared != hipSuccess) ? shared : own;
}

HT_FAULT(peeked_error_reaches_other_threads,
         "An error that one thread has peeked at is given to another's hipGetLastError.") {
  shared_error = hipSuccess;
  ht_hooks.on_hipPeekAtLastError = peek_and_share_error;
  ht_hooks.on_hipGetLastError = take_shared_error;
}

HT_HOOK(note_local_capture, hipStreamBeginCapture) {
  const hipError_t status = HT_PASS_ON(hipStreamBeginCapture);
  if (status == hipSuccess && mode == hipStreamCaptureModeThreadLocal)
    ht_note_on(&PROCESS, this_thread());
  return status;
}

HT_HOOK(forget_local_capture, hipStreamEndCapture) {
  if (!is_another_threads(&PROCESS)) ht_note_on(&PROCESS, 0);
  return HT_PASS_ON(hipStreamEndCapture);
}

HT_HOOK(allocate_unless_capturing, hipMalloc) {
  return is_another_threads(&PROCESS) ? ht_fires(hipErrorStreamCaptureUnsupported)
                                      : HT_PASS_ON(hipMalloc);
}

HT_FAULT(local_capture_forbids_others_malloc,
         "A thread-local capture makes hipMalloc fail on other threads.") {
  ht_hooks.on_hipStreamBeginCapture = note_local_capture;
  ht_hooks.on_hipStreamEndCapture = forget_local_capture;
  ht_hooks.on_hipMalloc = allocate_unless_capturing;
}

// Locks that are held during a wait.

static atomic_int waiters;
static const void *_Atomic awaited;
static atomic_bool has_given_up;

// Waits while another thread waits for `handle`. After 4 s it gives up, and the lock is gone.
static bool is_locked_out(const void *handle) {
  for (int ms = 0; waiters && awaited == handle && !has_given_up; ms++) {
    if (ms == 50) ht_fault_fired();
    if (ms == 4000) return has_given_up = true;
    usleep(1000);
  }
  return false;
}

// While one thread is in `wait` for `held`, another's call of `function` for `wanted` blocks.
#define LOCKS_OUT(name, description, wait, held, function, wanted)  \
  static hipError_t name##_wait HT_PARAMETERS_##wait {              \
    awaited = (held);                                               \
    waiters++;                                                      \
    const hipError_t status = ht_direct_##wait HT_ARGUMENTS_##wait; \
    waiters--;                                                      \
    return status;                                                  \
  }                                                                 \
  static hipError_t name HT_PARAMETERS_##function {                 \
    if (is_locked_out(wanted)) return hipErrorLaunchTimeOut;        \
    return ht_direct_##function HT_ARGUMENTS_##function;            \
  }                                                                 \
  HT_FAULT(name, description) {                                     \
    waiters = 0;                                                    \
    has_given_up = false;                                           \
    ht_hooks.on_##wait = name##_wait;                               \
    ht_hooks.on_##function = name;                                  \
  }

LOCKS_OUT(stream_wait_locks_out_record,
          "A wait for a stream blocks another thread's hipEventRecord in it.", hipStreamSynchronize,
          stream, hipEventRecord, stream)

LOCKS_OUT(event_wait_locks_out_query,
          "A wait for an event blocks another thread's hipEventQuery of it.", hipEventSynchronize,
          event, hipEventQuery, event)

LOCKS_OUT(device_wait_locks_out_launch, "hipDeviceSynchronize blocks other threads' launches.",
          hipDeviceSynchronize, &PROCESS, hipLaunchKernel, &PROCESS)

LOCKS_OUT(stream_wait_locks_out_new_event,
          "A wait for a stream blocks other threads' hipEventCreateWithFlags.",
          hipStreamSynchronize, &PROCESS, hipEventCreateWithFlags, &PROCESS)

HT_HOOK(wait_for_stream_in_view, hipStreamSynchronize) {
  awaited = stream;
  waiters++;
  const hipError_t status = HT_PASS_ON(hipStreamSynchronize);
  waiters--;
  return status;
}

HT_HOOK(query_what_no_waiter_took, hipStreamQuery) {
  return waiters && awaited == stream ? ht_fires(hipSuccess) : HT_PASS_ON(hipStreamQuery);
}

HT_FAULT(awaited_stream_seems_idle,
         "hipStreamQuery says that a stream is idle while another thread waits for it.") {
  waiters = 0;
  ht_hooks.on_hipStreamSynchronize = wait_for_stream_in_view;
  ht_hooks.on_hipStreamQuery = query_what_no_waiter_took;
}

// Objects that belong to a thread.

// Notes have room for too few objects. Of two that share a place here, the older is forgotten.
static struct owner {
  const void *_Atomic handle;
  atomic_uintptr_t thread;
} owners[4093];

static struct owner *owner_of(const void *handle) {
  return &owners[(uintptr_t)handle % HT_COUNT(owners)];
}

static void take_ownership(const void *handle) {
  owner_of(handle)->thread = this_thread();
  owner_of(handle)->handle = handle;
}

static bool is_owned_elsewhere(const void *handle) {
  const struct owner *owner = owner_of(handle);
  return owner->handle == handle && owner->thread && owner->thread != this_thread();
}

// After one thread's call of `first` on `made`, another's `function` on `used` only gives
// `instead`.
#define FAILS_ELSEWHERE(name, description, first, made, function, used, instead) \
  static hipError_t name##_first HT_PARAMETERS_##first {                         \
    const hipError_t status = ht_direct_##first HT_ARGUMENTS_##first;            \
    if (status == hipSuccess) take_ownership(made);                              \
    return status;                                                               \
  }                                                                              \
  static hipError_t name HT_PARAMETERS_##function {                              \
    if (is_owned_elsewhere(used)) return ht_fires(instead);                      \
    return ht_direct_##function HT_ARGUMENTS_##function;                         \
  }                                                                              \
  HT_FAULT(name, description) {                                                  \
    for (size_t i = 0; i < HT_COUNT(owners); i++) owners[i].thread = 0;          \
    ht_hooks.on_##first = name##_first;                                          \
    ht_hooks.on_##function = name;                                               \
  }

FAILS_ELSEWHERE(wait_ignores_other_threads_record,
                "hipStreamWaitEvent ignores an event that another thread recorded.", hipEventRecord,
                event, hipStreamWaitEvent, event, hipSuccess)

FAILS_ELSEWHERE(stream_wait_misses_other_threads_launch,
                "hipStreamSynchronize returns at once if the last launch was another thread's.",
                hipLaunchKernel, stream, hipStreamSynchronize, stream, hipSuccess)

FAILS_ELSEWHERE(executable_belongs_to_its_thread,
                "hipGraphLaunch refuses a graph that another thread instantiated.",
                hipGraphInstantiate, *executable, hipGraphLaunch, executable, hipErrorInvalidValue)

FAILS_ELSEWHERE(pool_block_belongs_to_its_thread,
                "hipFreeAsync refuses a block that another thread got from hipMallocAsync.",
                hipMallocAsync, *ptr, hipFreeAsync, ptr, hipErrorInvalidValue)

FAILS_ELSEWHERE(module_belongs_to_its_thread,
                "hipModuleGetFunction finds nothing in a module that another thread loaded.",
                hipModuleLoadData, *module, hipModuleGetFunction, module, hipErrorNotFound)

// Updates that are lost between threads.

// Whether another thread came by with the same handle while this one gave way, for the `period`th
// time. Giving way is slow, so it stops after 16 of those.
static bool collides(const void *handle, uintptr_t period) {
  if (ht_noted_on(&waiters) >= 16 * period) return false;
  ht_note_on(handle, this_thread());
  sched_yield();
  return is_another_threads(handle) && ht_count_use(&waiters) % period == period - 1;
}

HT_SKIPPED_CALL(racing_launches_share_slot, "One in 61 launches that race in one stream is lost.",
                hipLaunchKernel, collides(stream, 61), hipSuccess)

HT_SKIPPED_CALL(racing_small_uploads_share_line,
                "One in 853 racing hipMemcpyHtoDAsync of under 64 pageable bytes is lost.",
                hipMemcpyHtoDAsync,
                size < 64 && ht_residence_of(src) == HT_IS_PAGEABLE && collides(&PROCESS, 853),
                hipSuccess)

HT_SKIPPED_CALL(racing_host_functions_share_slot,
                "One in 23 host functions that race into one stream is lost.", hipLaunchHostFunc,
                collides(stream, 23), hipSuccess)

HT_WRONG_CALL(racing_fills_share_pattern,
              "One in 37 hipMemsetAsync that race, in any streams, fills with another value.",
              hipMemsetAsync, size &&collides(&PROCESS, 37), value ^= 1)

HT_SKIPPED_CALL(racing_graph_launches_merge,
                "One in 11 graph launches that race, in any streams, is lost.", hipGraphLaunch,
                collides(&PROCESS, 11), hipSuccess)
