// Functions of the application that a stream calls.
#include "hiptest/reference/graph/capture.h"

static hipError_t launch_host_call(hipStream_t handle, hipHostFn_t function, void *argument) {
  if (!function) return hipErrorInvalidValue;
  stream *queue;
  TRY(stream_for_work(handle, &queue));
  stream_submit(queue, (operation){.kind = OPERATION_HOST_CALL, .host_call = {function, argument}});
  return hipSuccess;
}

hipError_t hipLaunchHostFunc(hipStream_t stream_handle, hipHostFn_t fn, void *userData) {
  return API_CALL(launch_host_call(stream_handle, fn, userData));
}

typedef struct {
  hipStreamCallback_t function;
  hipStream_t handle;
  void *argument;
} pending_callback;

static void call_back(void *attached) {
  const pending_callback *call = attached;
  call->function(call->handle, hipSuccess, call->argument);
}

static hipError_t add_callback(pending_callback call, unsigned flags) {
  if (!call.function || flags != 0) return hipErrorInvalidValue;
  stream *queue;
  TRY(stream_for_work(call.handle, &queue));
  if (queue->capture) return capture_break(queue->capture, hipErrorStreamCaptureUnsupported);
  operation work;
  *(pending_callback *)operation_for_host(&work, call_back, sizeof call) = call;
  stream_submit(queue, work);
  return hipSuccess;
}

hipError_t hipStreamAddCallback(hipStream_t stream_handle, hipStreamCallback_t callback,
                                void *userData, unsigned flags) {
  return API_CALL(add_callback((pending_callback){callback, stream_handle, userData}, flags));
}
