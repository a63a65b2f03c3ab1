// Faults of callbacks and host functions.
#include <stdatomic.h>

#include "hiptest/faults/kit/order.h"

// A fault that has to keep a call spoils only the scenario's first.
static struct {
  hipStreamCallback_t callback;
  hipHostFn_t function;
  hipStream_t stream;
  void *argument;
} kept;
static atomic_bool is_destroyed;

static void forget_call(void) {
  kept.callback = NULL;
  kept.function = NULL;
  is_destroyed = false;
}

static bool keep_callback(hipStream_t stream, hipStreamCallback_t callback, void *argument,
                          unsigned flags) {
  if (kept.callback || !callback || flags || ht_is_capturing(stream)) return false;
  kept.callback = callback;
  kept.stream = stream;
  kept.argument = argument;
  return true;
}

static hipError_t call_at_once(hipStream_t stream, hipStreamCallback_t callback, void *argument,
                               unsigned flags) {
  if (!callback || flags || !ht_is_busy(stream))
    return hipStreamAddCallback(stream, callback, argument, flags);
  callback(stream, hipSuccess, argument);
  return ht_fires(hipSuccess);
}

HT_FAULT(callback_runs_at_once, "A callback does not wait for the work before it.") {
  ht_hooks.on_hipStreamAddCallback = call_at_once;
}

static hipError_t add_twice(hipStream_t stream, hipStreamCallback_t callback, void *argument,
                            unsigned flags) {
  const hipError_t status = hipStreamAddCallback(stream, callback, argument, flags);
  if (status != hipSuccess) return status;
  return ht_fires(hipStreamAddCallback(stream, callback, argument, flags));
}

HT_FAULT(callback_runs_twice, "Each callback is called twice.") {
  ht_hooks.on_hipStreamAddCallback = add_twice;
}

static void call_without_stream(hipStream_t stream, hipError_t status, void *argument) {
  ht_fires_if(stream);
  kept.callback(NULL, status, argument);
}

static hipError_t add_without_stream(hipStream_t stream, hipStreamCallback_t callback,
                                     void *argument, unsigned flags) {
  const bool is_kept = keep_callback(stream, callback, argument, flags);
  return hipStreamAddCallback(stream, is_kept ? call_without_stream : callback, argument, flags);
}

HT_FAULT(callback_gets_null_stream, "A callback is not told its stream.") {
  forget_call();
  ht_hooks.on_hipStreamAddCallback = add_without_stream;
}

static hipError_t put_off(hipStream_t stream, hipStreamCallback_t callback, void *argument,
                          unsigned flags) {
  if (keep_callback(stream, callback, argument, flags)) return ht_fires(hipSuccess);
  return hipStreamAddCallback(stream, callback, argument, flags);
}

static void call_at_last(void) {
  if (kept.callback) kept.callback(kept.stream, hipSuccess, kept.argument);
}

HT_FAULT(callback_runs_late, "A callback runs after every wait for its stream has returned.") {
  forget_call();
  ht_hooks.on_hipStreamAddCallback = put_off;
  ht_armed_fault.after = call_at_last;
}

static void call_unless_destroyed(void *argument) {
  if (!ht_fires_if(is_destroyed)) kept.function(argument);
}

static hipError_t launch_droppable(hipStream_t stream, hipHostFn_t function, void *argument) {
  if (kept.function || !function) return hipLaunchHostFunc(stream, function, argument);
  kept.function = function;
  kept.stream = stream;
  return hipLaunchHostFunc(stream, call_unless_destroyed, argument);
}

static hipError_t note_destruction(hipStream_t stream) {
  if (kept.function && stream == kept.stream) is_destroyed = true;
  return hipStreamDestroy(stream);
}

HT_FAULT(destroyed_stream_drops_host_function, "Destroying a stream cancels its host function.") {
  forget_call();
  ht_hooks.on_hipLaunchHostFunc = launch_droppable;
  ht_hooks.on_hipStreamDestroy = note_destruction;
}
