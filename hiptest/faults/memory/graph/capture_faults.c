// Faults of stream capture.
#include "hiptest/faults/kit/fault.h"
#include "hiptest/faults/kit/order.h"

static hipError_t launch_outside_capture(const void *kernel, dim3 grid, dim3 block,
                                         void **arguments, size_t shared, hipStream_t stream) {
  if (!ht_is_capturing(stream))
    return hipLaunchKernel(kernel, grid, block, arguments, shared, stream);
  const ht_bypass bypass = ht_bypass_begin();
  return ht_bypass_finish(bypass,
                          hipLaunchKernel(kernel, grid, block, arguments, shared, bypass.stream));
}

HT_FAULT(captured_kernel_runs_at_once,
         "A kernel on a capturing stream runs at once, and leaves no node.") {
  ht_will_bypass();
  ht_hooks.on_hipLaunchKernel = launch_outside_capture;
}

static hipError_t captured_callback_runs_at_once(hipStream_t stream, hipHostFn_t callback,
                                                 void *argument) {
  if (!callback || !ht_fires_if(ht_is_capturing(stream)))
    return hipLaunchHostFunc(stream, callback, argument);
  callback(argument);
  return hipSuccess;
}

HT_FAULT(captured_callback_runs_at_once,
         "A host function on a capturing stream runs at once, and leaves no node.") {
  ht_hooks.on_hipLaunchHostFunc = captured_callback_runs_at_once;
}

static hipError_t hide_invalidation(hipStream_t stream, hipGraph_t *graph) {
  return ht_misreport(hipStreamEndCapture(stream, graph), hipErrorStreamCaptureInvalidated,
                      hipSuccess);
}

HT_FAULT(end_capture_hides_invalidation, "Ending a broken capture returns success.") {
  ht_hooks.on_hipStreamEndCapture = hide_invalidation;
}

static _Atomic(hipStream_t) invalidated;

static hipError_t remember_invalidation(hipStream_t stream, hipGraph_t *graph) {
  const hipError_t status = hipStreamEndCapture(stream, graph);
  if (status == hipErrorStreamCaptureInvalidated) invalidated = stream;
  return status;
}

static hipError_t refuse_if_invalidated(hipStream_t stream) {
  if (!stream || stream != invalidated) return hipStreamSynchronize(stream);
  ht_fault_fired();
  return hipErrorStreamCaptureInvalidated;
}

HT_FAULT(stream_stays_invalidated, "A stream cannot be synchronized after its capture broke.") {
  invalidated = NULL;
  ht_hooks.on_hipStreamEndCapture = remember_invalidation;
  ht_hooks.on_hipStreamSynchronize = refuse_if_invalidated;
}
HT_FAULT_ALIAS(broken_capture_outlives_its_end, stream_stays_invalidated);

static hipError_t global_capture_is_relaxed(hipStream_t stream, hipStreamCaptureMode mode) {
  const bool is_global = mode == hipStreamCaptureModeGlobal;
  return ht_fires_on_success(
      is_global, hipStreamBeginCapture(stream, is_global ? hipStreamCaptureModeRelaxed : mode));
}

HT_FAULT(global_capture_is_relaxed, "A capture in global mode forbids nothing.") {
  ht_hooks.on_hipStreamBeginCapture = global_capture_is_relaxed;
}

static hipError_t keep_global_mode(hipStreamCaptureMode *mode) {
  if (mode && *mode != hipStreamCaptureModeGlobal) ht_fault_fired();
  if (mode) *mode = hipStreamCaptureModeGlobal;
  return hipSuccess;
}

HT_FAULT(thread_cannot_leave_global_mode, "A thread's change of capture mode has no effect.") {
  ht_hooks.on_hipThreadExchangeStreamCaptureMode = keep_global_mode;
}

static atomic_bool has_global_capture;
static _Thread_local bool began_capture;

static hipError_t begin_noted(hipStream_t stream, hipStreamCaptureMode mode) {
  const hipError_t status = hipStreamBeginCapture(stream, mode);
  if (status == hipSuccess && mode == hipStreamCaptureModeGlobal)
    has_global_capture = began_capture = true;
  return status;
}

static void forget_capture(void) {
  has_global_capture = began_capture = false;
}

static hipError_t end_noted(hipStream_t stream, hipGraph_t *graph) {
  forget_capture();
  return hipStreamEndCapture(stream, graph);
}

static hipError_t query_unless_captured(hipEvent_t event) {
  const hipError_t status = hipEventQuery(event);
  return has_global_capture && !began_capture
             ? ht_misreport(status, hipSuccess, hipErrorStreamCaptureUnsupported)
             : status;
}

HT_FAULT(opting_out_of_capture_is_ignored,
         "hipEventQuery is refused on a thread that opted out of another's global capture.") {
  ht_hooks.on_hipStreamBeginCapture = begin_noted;
  ht_hooks.on_hipStreamEndCapture = end_noted;
  ht_hooks.on_hipEventQuery = query_unless_captured;
  ht_armed_fault.before = forget_capture;
}

static hipError_t unjoined_capture_succeeds(hipStream_t stream, hipGraph_t *graph) {
  const hipError_t status = hipStreamEndCapture(stream, graph);
  if (status == hipErrorStreamCaptureUnjoined) *graph = NULL;
  return ht_excuse(status == hipErrorStreamCaptureUnjoined, status);
}

HT_FAULT(unjoined_capture_succeeds, "Ending a capture with a loose branch returns success.") {
  ht_hooks.on_hipStreamEndCapture = unjoined_capture_succeeds;
}

static _Atomic(hipEvent_t) captured_event;

static hipError_t record_noted(hipEvent_t event, hipStream_t stream) {
  if (ht_is_capturing(stream)) captured_event = event;
  return hipEventRecord(event, stream);
}

static hipError_t wait_without_forking(hipStream_t stream, hipEvent_t event, unsigned flags) {
  return ht_fires_if(event && event == captured_event && !ht_is_capturing(stream))
             ? hipSuccess
             : hipStreamWaitEvent(stream, event, flags);
}

HT_FAULT(capture_does_not_fork,
         "A stream that waits for a captured event stays outside the capture.") {
  captured_event = NULL;
  ht_hooks.on_hipEventRecord = record_noted;
  ht_hooks.on_hipStreamWaitEvent = wait_without_forking;
}
